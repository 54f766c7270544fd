from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ...builtin import standard_deck
from ...engine.cards import Rules
from ...tactics import choosing
from ...tactics.catalogue import write_tactics
from ...tactics.mining import Find, mine_game
from . import _parallel


def _mine(seed: int, game: str) -> list[Find]:
    return mine_game(Rules(), standard_deck(), seed, int(game))


class Command(BaseCommand):
    help = "Mine tactics from self-play, and print them. The defaults give the shipped file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--games", type=_parallel.positive, default=1200)
        _parallel.add_jobs_argument(parser)

    def handle(self, *args: Any, seed: int, games: int, jobs: int, **options: Any) -> None:
        numbers = [str(game) for game in range(games)]
        mined = _parallel.run(partial(_mine, seed), numbers, jobs, "game")
        try:
            chosen = choosing.choose([find for finds in mined for find in finds])
            choosing.check_powers(chosen)
        except choosing.TooFewFinds as lack:
            raise CommandError(f"{games} games gave {lack}. Ask for more --games.") from None
        for line in write_tactics(choosing.in_order(chosen)):
            self.stdout.write(line)
