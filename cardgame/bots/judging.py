"""Rules of thumb for how good a position is."""

from collections.abc import Sequence
from math import tanh

from ..engine.battle import margins
from ..engine.state import BATTLE_DEPTH, State
from ..engine.table import Seat

EARLY_PILE = 12


def outcome(columns: Sequence[int]) -> float:
    """The score if the battle came now, for the side whose margins these are."""
    lead = sum([(margin > 0) - (margin < 0) for margin in columns])
    return 1.0 if lead > 0 else 0.0 if lead else 0.5


def plain(state: State, seat: Seat) -> float:
    """The sum of tanh(margin / 3), with small credit early on for cards and clear exits."""
    value = sum([tanh(margin / 3) for margin in margins(state.table, seat)])
    earliness = min(max(len(state.pile) - BATTLE_DEPTH, 0) / EARLY_PILE, 1)
    clear = sum([cell not in state.table.fleets[seat] for cell in state.table.rules.exit_cells])
    return value + earliness * (0.1 * len(state.hands[seat]) + 0.1 * clear)
