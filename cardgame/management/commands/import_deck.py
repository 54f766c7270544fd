from argparse import ArgumentParser
from typing import Any

from crossfire_site.core.imports import Report
from crossfire_site.studio.commands import ImportCommand

from ... import deck_file
from ...services.decks import import_deck


class Command(ImportCommand):
    help = "Import a deck from CSV, all or nothing. It replaces a deck of the same name."
    max_bytes = deck_file.MAX_BYTES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="", help="the file's name, if left out")
        parser.add_argument("--publish", action="store_true", help="let players choose it")

    def read(self, content: bytes, options: dict[str, Any]) -> deck_file.DeckFile:
        return deck_file.read_deck(content)

    def store(self, found: deck_file.DeckFile, options: dict[str, Any]) -> Report:
        chosen = {name: options[name] for name in ("name", "file", "publish")}
        return import_deck(found=found, is_rehearsal=options["dry_run"], **chosen)
