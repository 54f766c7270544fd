"""Sees one step ahead, and judges it roughly, but throws nothing away."""

from functools import partial
from random import Random

from ..engine.battle import Force
from ..engine.cards import Card
from ..engine.steps import Step
from ..engine.table import Table
from ..engine.view import View
from .judging import plain
from .planning import closed, first_step, plans
from .worlds import typical

VAGUENESS = 0.35


def choose(view: View, random: Random) -> Step:
    state = typical(view)
    judge = partial(plain, seat=view.table.mover)
    found = plans(state, judge, width=0)
    now = judge(closed(state))
    # A block scraps its ship for a gain that only shows later, which the cadet cannot judge.
    simple = [plan for plan in found if first_step(plan).verb != "block"] or found
    thrifty = [plan for plan in simple if not wastes_a_ship(state.table, first_step(plan))]
    useful = [p for p in thrifty if p.value > now + 0.01 or first_step(p).verb in ("draw", "end")]
    builds = [plan for plan in thrifty if first_step(plan).card]  # better than idle moves
    sensible = useful or builds[:1] or thrifty[:1] or simple[:1]
    return first_step(max(sensible, key=lambda plan: plan.value + random.gauss(0, VAGUENESS)))


def wastes_a_ship(table: Table, step: Step) -> bool:
    """Whether it builds over a ship, and the column is no stronger for it."""
    scrapped = table.fleets[table.mover].get(step.target) if step.card else None
    if scrapped is None:
        return False
    card = table.cards[step.card]
    return scrapped.card.firepower >= card.firepower or _strength(
        table, step.target, card
    ) <= _strength(table, step.target, scrapped.card)


def _strength(table: Table, cell: str, card: Card) -> int:
    """Of the mover's column, with this card on that cell."""
    fleet = table.fleets[table.mover]
    others = (ship.card for at, ship in fleet.items() if at[0] == cell[0] and at != cell)
    return Force((*others, card)).strength
