from argparse import ArgumentParser
from math import inf
from typing import Any

from crossfire_site.core.imports import Report
from crossfire_site.hosting.schema import is_up_to_date
from crossfire_site.studio.commands import ImportCommand

from ...services.importing import import_file, stored_tilesets
from ...transfer import files


class Command(ImportCommand):
    help = "Import challenges and tile sets from JSON or JSON Lines, all or nothing."
    max_bytes = files.MAX_BYTES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--publish", action="store_true", help="publish sound challenges that give no status"
        )
        parser.add_argument(
            "--replace", action="store_true", help="replace a challenge that has the same number"
        )

    def read(self, content: bytes, options: dict[str, Any]) -> files.ChallengeFile:
        return files.read_file(content, stored_tilesets() if is_up_to_date() else {}, inf)

    def store(self, found: files.ChallengeFile, options: dict[str, Any]) -> Report:
        return import_file(
            found=found,
            publish=options["publish"],
            replace=options["replace"],
            is_rehearsal=options["dry_run"],
        )
