"""Which of the strategy guide's ideas a tactic practises."""

from collections.abc import Iterator
from dataclasses import replace

from ..bots.coach.ideas import Idea
from ..bots.coach.lines import worsened
from ..engine.steps import Step
from .tactic import Kind, Tactic

BY_VERB = {
    "build": Idea.CARDS,
    "salvage": Idea.CARDS,
    "launch": Idea.LAUNCH,
    "recharge": Idea.ENERGY,
    "drain": Idea.ENERGY,
    "push": Idea.PUSH,
    "block": Idea.BLOCK,
}


def with_ideas(tactic: Tactic, foils_a_push: bool = False) -> Tactic:
    """A hold foils a push if nothing else beats one of its wrong turns."""
    found = {*_ideas(tactic), Idea.PUSH} if foils_a_push else set(_ideas(tactic))
    return replace(tactic, ideas=tuple(idea for idea in Idea if idea in found))


def _ideas(tactic: Tactic) -> Iterator[Idea]:
    if tactic.kind is Kind.ENDING:
        yield Idea.ENDING
        return
    if tactic.kind is Kind.HOLD:
        yield Idea.COLUMNS

    start = tactic.after().view
    exits = start.table.rules.exits
    gained = worsened(tactic.goal.table, start.table, start.table.mover)
    cleared = set()
    for step in map(Step.parse, tactic.solution):
        if step.verb in BY_VERB:
            yield BY_VERB[step.verb]
        if step.card and step.target in cleared:
            yield Idea.EXITS
        if step.verb in ("move", "tow"):
            source, column = step.source or step.ship, step.target[0]
            cleared.add(source)
            if column in gained and column != source[0]:
                yield Idea.COLUMNS if column in exits else Idea.EDGES
