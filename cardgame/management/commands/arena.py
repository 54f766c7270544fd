from argparse import ArgumentParser
from functools import partial
from math import ceil
from typing import Any

from ...bots.measuring.arena import PLAYERS, estimate, play_deal
from ...builtin import standard_deck
from ...engine.cards import Rules
from ._games import GamesCommand, in_parallel, positive


class Command(GamesCommand):
    help = "Play two players against each other, each deal from both seats. A draw is half a point."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", choices=PLAYERS)
        parser.add_argument("second", choices=PLAYERS)
        parser.add_argument("--games", type=positive, default=200, help="made even")
        parser.add_argument("--seed", type=int, default=1)
        super().add_arguments(parser)

    def handle(self, *args: Any, first: str, second: str, games: int, **options: Any) -> None:
        seeds = [f"{options['seed']} {deal}" for deal in range(ceil(games / 2))]
        job = partial(play_deal, (first, second), Rules(), standard_deck())
        deals = in_parallel(job, seeds, options["jobs"], "deal")
        scores = [score for deal in deals for score in deal]
        won, drawn, lost = map(scores.count, (1, 0.5, 0))
        # The two games of a deal are not independent, so the intervals count deals.
        overall = estimate([(south + north) / 2 for south, north in deals])
        first_seat = estimate([(south + 1 - north) / 2 for south, north in deals])
        self.stdout.write(f"{first} against {second}: {won} won, {drawn} drawn, {lost} lost")
        self.stdout.write(f"{first} scores {overall}")
        self.stdout.write(f"the first seat scores {first_seat}")
