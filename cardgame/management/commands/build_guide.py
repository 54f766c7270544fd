import json
from argparse import ArgumentParser
from functools import partial
from statistics import fmean
from typing import Any

from django.core.management.base import CommandError

from ...bots.coach import examples, habits
from ...bots.coach.ideas import Idea
from ...bots.measuring.arena import estimate
from ...bots.planning import typical
from ...builtin import standard_deck
from ...engine.positions import write_snapshot
from ...selectors.guide import RULES
from ._games import GamesCommand, in_parallel, positive


class Command(GamesCommand):
    help = "Print the strategy guide's figures and positions. The defaults give the shipped file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--deals", type=positive, default=300, help="for each figure")
        parser.add_argument("--games", type=positive, default=300, help="to find positions in")
        super().add_arguments(parser)

    def handle(self, *args: Any, deals: int, games: int, jobs: int, **options: Any) -> None:
        positions = _positions(games, jobs)
        scores = in_parallel(partial(_score, deals), list(habits.HABITS), jobs, "habit")
        guide = {
            "games": 2 * deals,
            "habits": dict(zip(habits.HABITS, scores, strict=True)),
            "blocks": _blocks(2 * deals),
            "positions": positions,
        }
        self.stdout.write(json.dumps(guide))


def _positions(games: int, jobs: int) -> dict[str, Any]:
    mined = in_parallel(partial(examples.finds_in, RULES, standard_deck()), range(games), jobs)
    positions = {}
    for idea in Idea:
        found = examples.clearest(idea, [find for finds in mined for find in finds])
        if found is None:
            raise CommandError(f"{games} games gave no position for {idea}. Ask for more --games.")
        find, fault = found
        positions[idea.value] = {
            "position": write_snapshot(typical(find.view)),
            "tempting": [*map(str, find.tempting)],
            **fault.as_json(),
        }
    return positions


def _score(deals: int, habit: str) -> list[float]:
    """The mean, and its 95% interval."""
    scores = habits.scores_with(habits.HABITS[habit], RULES, standard_deck(), deals)
    return [round(figure, 3) for figure in estimate(scores)]


def _blocks(games: int) -> dict[str, float]:
    blocks = habits.blocks_in(RULES, standard_deck(), games)
    traits = zip(habits.Block._fields, zip(*blocks, strict=True), strict=False)
    return {"count": len(blocks)} | {name: round(fmean(values), 3) for name, values in traits}
