from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from ...bots.fitting import fit, samples
from ...bots.forecast import Weights
from ...bots.weights import WEIGHTS
from ...builtin import standard_deck
from ...engine.cards import Rules
from . import _parallel


class Command(BaseCommand):
    help = "Fit the hand-made forecast to the standard deck, and print cardgame/bots/weights.py."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=_parallel.positive, default=1200, help="in each round")
        parser.add_argument("--rounds", type=_parallel.positive, default=3)
        parser.add_argument(
            "--refit", action="store_true", help="start from the shipped weights, not from none"
        )
        _parallel.add_jobs_argument(parser)

    def handle(self, *args: Any, games: int, rounds: int, jobs: int, **options: Any) -> None:
        weights: Weights | None = WEIGHTS if options["refit"] else None
        for done in range(rounds):
            job = partial(samples, weights, Rules(), standard_deck())
            played = _parallel.run(job, [f"fit {done} {n}" for n in range(games)], jobs, "game")
            weights = fit([sample for one in played for sample in one])
        self.stdout.write('"""Written by `manage.py fit_forecast`: one set for each phase."""\n')
        self.stdout.write("\nWEIGHTS = [")
        for phase in weights or ():
            lines = "".join(f'        "{name}": {weight},\n' for name, weight in phase.items())
            self.stdout.write(f"    {{\n{lines}    }},")
        self.stdout.write("]")
