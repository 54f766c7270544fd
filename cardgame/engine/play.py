"""Playing a step."""

from .legal import check
from .powers import ACTIONS
from .state import State
from .steps import Step

MARKERS_A_TURN = 3


def play(state: State, step: Step) -> None:
    """Play the mover's step in place, or raise IllegalStep and change nothing."""
    check(state.table, state.hand, step)
    apply(state, step)


def apply(state: State, step: Step) -> None:
    """Play a step that is known to be legal, as a search's are."""
    if step.verb in ACTIONS:
        _activate(state, step)
        return
    if step.verb == "build":
        state.build(step.card, step.target, step.payment)
    elif step.verb == "draw":
        state.draw()
    state.end_turn()


def _activate(state: State, step: Step) -> None:
    table = state.table
    table.turn_markers += (table.fleets[table.mover][step.ship].card.id,)
    table.add_markers(table.mover, step.ship, 1)
    ACTIONS[step.verb].effect(state, step)
    spent = table.turn_markers
    if table.ending or len(spent) == MARKERS_A_TURN or spent[0] != spent[-1]:
        state.end_turn()
