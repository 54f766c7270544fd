from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from crossfire_site.hosting import backups, schema


class Command(BaseCommand):
    help = "Write the whole site to one file, as it is at one moment. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="for example site.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not schema.applied():
            raise CommandError("There is no site in this database. Are the settings right?")
        try:
            if file.exists() and file.stat().st_size:
                backups.migrations_of(file)
        except backups.BadBackup:
            raise CommandError(f"{file} is not an earlier backup, so it is left alone.") from None
        try:
            rows = backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
        if left_out := backups.foreign_tables():
            self.stderr.write(f"It lacks tables that are not Crossfire's: {', '.join(left_out)}")
