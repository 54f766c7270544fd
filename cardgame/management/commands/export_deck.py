from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from crossfire_site.studio.commands import ExportCommand

from ...deck_file import DeckFile
from ...models import Deck
from ...pdf.deck import deck_pdf, font_notice_for


class Command(ExportCommand):
    help = "Write a deck as CSV, or as a PDF to print if the file's name ends in .pdf."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default=Deck.STANDARD, help="the standard deck, if left out")

    def export(self, options: dict[str, Any]) -> bytes:
        decks = {deck.name.lower(): deck for deck in Deck.objects.all()}
        if not (deck := decks.get(options["name"].lower())):
            raise CommandError(
                f"No deck has that name. There are: {', '.join(map(str, decks.values()))}"
            )
        if options["file"].lower().endswith(".pdf"):
            if notice := font_notice_for(deck):
                self.notice(notice)
            return deck_pdf(deck.name, *deck.equipment)
        return DeckFile(*deck.equipment).canonical.encode()
