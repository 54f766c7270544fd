import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from crossfire_site.hosting import backups


class Command(BaseCommand):
    help = "Write the whole site to one file, as it is at one moment. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="for example site.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not backups.applied():
            raise CommandError("There is no site in this database. Are the settings right?")
        try:
            if file.exists() and file.stat().st_size:
                backups.migrations_of(file)
        except backups.BadBackup:
            raise CommandError(f"{file} is not an earlier backup, so it is left alone.") from None
        try:
            with TemporaryDirectory(dir=file.parent) as folder:  # a failure leaves the old file
                (draft := Path(folder, "draft")).touch(0o600)
                with draft.open("wb") as out:
                    rows = backups.write(out)
                    out.flush()
                    os.fsync(out.fileno())
                draft.replace(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
