from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, closing
from functools import partial
from math import ceil
from typing import Any

from ...bots.measuring.arena import PLAYERS, estimate, play_deal, play_game
from ...builtin import STANDARD_RULES, standard_deck
from ...engine.table import Seat
from ._games import GamesCommand, in_parallel, positive
from ._program import Program, is_program


def player(text: str) -> str:
    if text not in PLAYERS and not is_program(text):
        ours = ", ".join(PLAYERS)
        raise ArgumentTypeError(f"{text!r} is neither a program that can be run, nor one of {ours}")
    return text


def _play_deal(names: tuple[str, str], seconds: int, seed: str) -> tuple[float, float]:
    def score_as(seat: Seat) -> float:
        # A program starts afresh for each game, or it would have seen the second one's pile.
        with ExitStack() as running:
            pair = [
                PLAYERS.get(name) or running.enter_context(closing(Program(name, seconds)))
                for name in names
            ]
            return play_game(pair, STANDARD_RULES, standard_deck(), seed, seat)

    if all(name in PLAYERS for name in names):
        return play_deal(names, STANDARD_RULES, standard_deck(), seed)
    return score_as(Seat.SOUTH), score_as(Seat.NORTH)


class Command(GamesCommand):
    help = "Play two players against each other, each deal from both seats. A draw is half a point."

    def add_arguments(self, parser: ArgumentParser) -> None:
        about = f"{', '.join(PLAYERS)}, or the command that runs a program of your own"
        parser.add_argument("first", type=player, help=about)
        parser.add_argument("second", type=player, help="the same")
        parser.add_argument("--seconds", type=positive, default=10, help="for a program's answer")
        parser.add_argument("--games", type=positive, default=200, help="made even")
        parser.add_argument("--seed", type=int, default=1)
        super().add_arguments(parser)

    def handle(self, *args: Any, first: str, second: str, games: int, **options: Any) -> None:
        seeds = [f"{options['seed']} {deal}" for deal in range(ceil(games / 2))]
        job = partial(_play_deal, (first, second), options["seconds"])
        deals = in_parallel(job, seeds, options["jobs"], "deal")
        scores = [score for deal in deals for score in deal]
        won, drawn, lost = map(scores.count, (1, 0.5, 0))
        # The two games of a deal are not independent, so the intervals count deals.
        overall = estimate([(south + north) / 2 for south, north in deals])
        first_seat = estimate([(south + 1 - north) / 2 for south, north in deals])
        self.stdout.write(f"{first} against {second}: {won} won, {drawn} drawn, {lost} lost")
        self.stdout.write(f"{first} scores {overall}")
        self.stdout.write(f"the first seat scores {first_seat}")
