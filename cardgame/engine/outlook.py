"""What a step would do to the fleets, from the mover's view alone."""

from .play import apply
from .state import State
from .steps import Step
from .table import Table
from .view import View

MAX_DRAWS = 2
"""The step's own, and the one that opens the next turn."""


def table_after(view: View, aim: Step) -> Table:
    """The aim must be legal. Its payment may be left open, since no ship depends on it."""
    hands = list(view.hand), list(view.hand)
    unknown_cards = [""] * MAX_DRAWS
    state = State(view.table.copy(), hands, unknown_cards)
    apply(state, aim)
    return state.table
