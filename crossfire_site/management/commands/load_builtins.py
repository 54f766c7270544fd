from typing import Any

from django.core.management.base import BaseCommand

from cardgame.services.decks import load_builtin_deck
from puzzles.services.catalogue import load_builtin_challenges
from puzzles.services.fresh import load_first_stock


class Command(BaseCommand):
    help = "Add or update the built-in challenges and deck, except those that an admin changed."

    def handle(self, *args: Any, **options: Any) -> None:
        load_builtin_challenges()
        load_first_stock()
        load_builtin_deck()
