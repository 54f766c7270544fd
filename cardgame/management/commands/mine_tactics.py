from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import CommandError

from ...builtin import standard_deck
from ...engine.cards import Rules
from ...tactics import choosing
from ...tactics.catalogue import write_tactics
from ...tactics.mining import mine_game
from ._games import GamesCommand, in_parallel, positive


class Command(GamesCommand):
    help = "Mine tactics from self-play, and print them. The defaults give the shipped file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--games", type=positive, default=1200)
        super().add_arguments(parser)

    def handle(self, *args: Any, seed: int, games: int, jobs: int, **options: Any) -> None:
        mined = in_parallel(partial(mine_game, Rules(), standard_deck(), seed), range(games), jobs)
        try:
            chosen = choosing.choose([find for finds in mined for find in finds])
            choosing.check_powers(chosen)
        except choosing.TooFewFinds as lack:
            raise CommandError(f"{games} games gave {lack}. Ask for more --games.") from None
        for line in write_tactics(choosing.in_order(chosen)):
            self.stdout.write(line)
