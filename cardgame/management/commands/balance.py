from argparse import ArgumentParser
from collections import Counter
from functools import partial
from typing import Any

from ...bots.measuring.arena import PLAYERS
from ...bots.measuring.balance import SELDOM, Findings, observe
from ...builtin import STANDARD_RULES, standard_deck
from ...engine.cards import Power
from ._games import GamesCommand, in_parallel, positive


class Command(GamesCommand):
    help = "Play a bot against itself, and report on the seats, the powers and each card."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=PLAYERS, default="captain")
        parser.add_argument("--games", type=positive, default=2000)
        parser.add_argument("--seed", type=int, default=1)
        super().add_arguments(parser)

    def handle(self, *args: Any, level: str, games: int, seed: int, **options: Any) -> None:
        deck, seeds = standard_deck(), [f"balance {seed} {n}" for n in range(games)]
        played = in_parallel(partial(observe, level, STANDARD_RULES, deck), seeds, options["jobs"])
        found = Findings(sum(played, Counter()))
        self.stdout.write(f"the first seat scores {found.first_seat}")
        self.stdout.write(f"drawn games are {found.draws}")
        self.stdout.write(f"builds that are free are {found.free_builds}")
        self.stdout.write(f"builds over one's own ship are {found.builds_over_own}")
        seldom = [card.id for card in found.seldom_built(deck)]
        label = f"cards built in under {SELDOM:.0%} of the games in which they are drawn"
        self.stdout.write(" ".join([f"{label}: {len(seldom)}", *seldom]))
        if best := found.best_card(deck):
            self.stdout.write(f"the best card, {best[0].id}, scores {best[1]}")
        for power in Power:
            self.stdout.write(f"games in which {power} is used are {found.power_use(power)}")
        effects = [(effect, card) for card in deck if (effect := found.card_effect(card.id))]
        for effect, card in sorted(effects, key=lambda pair: pair[0].mean):
            self.stdout.write(f"who draws {card.id} {card.name} scores {effect}")
