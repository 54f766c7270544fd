from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from ...bots.arena import estimate
from ...bots.balance import observe, scores_with
from ...bots.players import PLAYERS
from ...builtin import standard_deck
from ...engine.cards import Power, Rules
from . import _parallel


class Command(BaseCommand):
    help = "Play a bot against itself, and report on the seats, the powers and each card."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=PLAYERS, default="captain")
        parser.add_argument("--games", type=_parallel.positive, default=2000)
        parser.add_argument("--seed", type=int, default=1)
        _parallel.add_jobs_argument(parser)

    def handle(self, *args: Any, level: str, games: int, seed: int, **options: Any) -> None:
        deck, seeds = standard_deck(), [f"balance {seed} {n}" for n in range(games)]
        played = _parallel.run(
            partial(observe, level, Rules(), deck), seeds, options["jobs"], "game"
        )
        scores = [one.south_score for one in played]
        self.stdout.write(f"the first seat scores {estimate(scores)}")
        self.stdout.write(f"{scores.count(0.5) / games:.1%} of games are drawn")
        for power in Power:
            share = sum(power in one.verbs for one in played) / games
            self.stdout.write(f"{power} is used in {share:.1%} of games")
        effects = [(estimate(s), card) for card in deck if (s := scores_with(card.id, played))]
        for effect, card in sorted(effects, key=lambda pair: pair[0].mean):
            self.stdout.write(f"who draws {card.id} {card.name} scores {effect}")
