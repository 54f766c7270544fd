"""The bases of the import and export commands."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from crossfire_site.core.commands import opened
from crossfire_site.core.imports import Rejected, Report

from ..hosting.schema import is_up_to_date
from ..hosting.startup import set_up, startup_lock
from ..hosting.upgrades import add_no_copy


class _TransferCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_no_copy(parser)

    def prepare_database(self, options: dict[str, Any]) -> None:
        if not is_up_to_date():
            with startup_lock():
                set_up(no_copy=options["no_copy"])

    def notice(self, text: str) -> None:
        self.stderr.write(text, style_func=str)

    def put(self, content: bytes) -> None:
        """Standard output gets these very bytes, whatever the terminal's encoding."""
        if buffer := getattr(self.stdout, "buffer", None):
            buffer.write(content)
            buffer.flush()
        else:
            self.stdout.write(content.decode(), ending="")


class ImportCommand(_TransferCommand):
    max_bytes: int

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", help="- for standard input")
        parser.add_argument(
            "--dry-run", action="store_true", help="store nothing, and print what was read"
        )

    def read(self, content: bytes, options: dict[str, Any]) -> Any:
        """What the file holds, as an object with `canonical` text and `notices`."""
        raise NotImplementedError

    def store(self, found: Any, options: dict[str, Any]) -> Report:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        with opened(options["file"]) as file:
            content = file.read(self.max_bytes + 1)
        try:
            self._import(self.read(content, options), options)
        except Rejected as rejected:
            self.notice(str(rejected))
            self.notice("Nothing was imported.")
            sys.exit(1)

    def _import(self, found: Any, options: dict[str, Any]) -> None:
        notices = list(found.notices)
        if not options["dry_run"]:
            self.prepare_database(options)
        if is_up_to_date():  # a dry run needs no database
            report = self.store(found, options)
            prefix = "Dry run: " if options["dry_run"] else ""
            notices += [f"{one.row}: {one.detail}" for one in report.changes if one.detail]
            notices += [*report.notices, prefix + report.summary]
        if options["dry_run"]:
            self.put(found.canonical.encode())
        for notice in notices:
            self.notice(notice)


class ExportCommand(_TransferCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", nargs="?", default="-", help="- for standard output")

    def export(self, options: dict[str, Any]) -> bytes:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_database(options)
        content = self.export(options)
        try:
            if options["file"] == "-":
                self.put(content)
            else:
                Path(options["file"]).write_bytes(content)
        except OSError as error:
            raise CommandError(f"Cannot write {options['file']}: {error.strerror}") from None
