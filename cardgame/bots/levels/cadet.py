"""Sees one step ahead, and judges it roughly, but throws nothing away."""

from math import tanh
from random import Random

from ...engine.battle import Force, margins
from ...engine.cards import BATTLE_DEPTH
from ...engine.play import apply
from ...engine.state import State
from ...engine.steps import Step
from ...engine.table import Table
from ...engine.view import View
from ..planning import END, paid_steps, typical

VAGUENESS = 0.35
EARLY_PILE = 12


def choose(view: View, random: Random) -> Step:
    values = rated_steps(view)
    now = _value(typical(view))
    # A block scraps its ship for a gain that only shows later, which the cadet cannot judge.
    simple = [step for step in values if step.verb != "block"] or list(values)
    thrifty = [step for step in simple if not wastes_a_ship(view.table, step)]
    useful = [step for step in thrifty if values[step] > now + 0.01 or step.verb in ("draw", "end")]
    builds = [step for step in thrifty if step.card]  # better than idle moves
    sensible = useful or builds[:1] or thrifty[:1] or simple[:1]
    return max(sensible, key=lambda step: values[step] + random.gauss(0, VAGUENESS))


def rated_steps(view: View) -> dict[Step, float]:
    """Every step, best first, valued by rule of thumb as if the turn ended with it."""
    state = typical(view)
    steps = [END, *paid_steps(state)] if view.table.turn_markers else paid_steps(state)
    values = {step: _value(state, step) for step in steps}
    return dict(sorted(values.items(), key=lambda pair: -pair[1]))


def _value(start: State, *steps: Step) -> float:
    """The sum of tanh(margin / 3), with small credit early on for cards and clear exits."""
    seat, state = start.table.mover, start.copy()
    for step in steps:
        apply(state, step)
    if state.table.turn_markers:
        apply(state, END)
    value = sum([tanh(margin / 3) for margin in margins(state.table, seat)])
    earliness = min(max(len(state.pile) - BATTLE_DEPTH, 0) / EARLY_PILE, 1)
    clear = state.table.clear_exits(seat)
    return value + earliness * (0.1 * len(state.hands[seat]) + 0.1 * clear)


def wastes_a_ship(table: Table, step: Step) -> bool:
    """Whether it builds over a ship, and the column is no stronger for it."""
    scrapped = table.built_over(step)
    if scrapped is None:
        return False
    card = table.cards[step.card]
    if card.firepower <= scrapped.card.firepower:
        return True
    fleet, column = table.fleets[table.mover], step.target[0]
    others = [ship.card for at, ship in fleet.items() if at[0] == column and at != step.target]
    return Force((*others, card)).strength <= Force((*others, scrapped.card)).strength
