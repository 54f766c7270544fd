from argparse import ArgumentParser
from functools import partial
from math import ceil
from typing import Any

from django.core.management.base import CommandError

from ...builtin import standard_deck
from ...engine.cards import Rules
from ...tactics import choosing, choosing_ahead
from ...tactics.catalogue import rules_for, write_tactics
from ...tactics.mining import mine_game
from ...tactics.mining_ahead import mine_game_ahead
from ...tactics.tactic import Kind, Tactic
from ._games import GamesCommand, in_parallel, positive

SHARES = {Kind.HOLD: 0.25, Kind.SETUP: 0.6, Kind.ENDING: 0.45}
"""Of `--games`, how many each further kind is given."""


class Command(GamesCommand):
    help = "Mine tactics from self-play, and print them. The defaults give the shipped file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--games", type=positive, default=1200)
        super().add_arguments(parser)

    def handle(self, *args: Any, seed: int, games: int, jobs: int, **options: Any) -> None:
        try:
            tactics = _leads(seed, games, jobs)
            for kind in choosing_ahead.COURSE:
                tactics += _ahead(kind, seed, ceil(games * SHARES[kind]), jobs, len(tactics) + 1)
        except choosing.TooFewFinds as lack:
            raise CommandError(f"{games} games gave {lack}. Ask for more --games.") from None
        for line in write_tactics(tactics):
            self.stdout.write(line)


def _leads(seed: int, games: int, jobs: int) -> list[Tactic]:
    mined = in_parallel(partial(mine_game, Rules(), standard_deck(), seed), range(games), jobs)
    chosen = choosing.choose([find for finds in mined for find in finds])
    choosing.check_powers(chosen)
    return choosing.in_order(chosen)


def _ahead(kind: Kind, seed: int, games: int, jobs: int, first_number: int) -> list[Tactic]:
    mine = partial(mine_game_ahead, kind, rules_for(kind, Rules()), standard_deck(), seed)
    finds = [find for finds in in_parallel(mine, range(games), jobs) for find in finds]
    return choosing_ahead.in_order(choosing_ahead.choose(kind, finds), first_number)
