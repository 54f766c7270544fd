"""The strategy guide's figures and positions, which `build_guide` makes."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..bots.coach.ideas import Idea
from ..bots.coach.review import Fault
from ..builtin import standard_deck
from ..engine.cards import Rules
from ..engine.positions import read_snapshot
from ..engine.steps import Step
from ..engine.view import View

FILE = Path(__file__).parents[1] / "data" / "guide.json"
RULES = Rules(tie_break=True)


class Example(NamedTuple):
    view: View
    tempting: tuple[Step, ...]  # a turn that goes against the idea
    fault: Fault  # that the coach finds in it


class Guide(NamedTuple):
    games: int  # behind each figure
    habits: dict[str, list[float]]  # each one's score, and that score's 95% interval
    blocks: dict[str, float]
    examples: dict[Idea, Example]


@cache
def shipped_guide() -> Guide:
    data = json.loads(FILE.read_bytes())
    examples = {}
    for idea, found in data["positions"].items():
        state = read_snapshot(RULES, standard_deck(), found["position"])
        view, tempting = View.of(state, state.table.mover), map(Step.parse, found["tempting"])
        examples[Idea(idea)] = Example(view, tuple(tempting), Fault.from_json(found))
    return Guide(data["games"], data["habits"], data["blocks"], examples)
