"""What one player or a spectator may know. Pages, logs and bots get this, never a State."""

from dataclasses import dataclass
from typing import NamedTuple

from .cards import BATTLE_DEPTH
from .legal import check
from .play import apply
from .powers import target_seat
from .state import State
from .steps import Step
from .table import Seat, Table


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    seat: Seat | None
    hand: tuple[str, ...]
    hand_sizes: tuple[int, int]
    pile: int

    @classmethod
    def of(cls, state: State, seat: Seat | None) -> "View":
        hand = () if seat is None else tuple(sorted(state.hands[seat]))
        sizes = len(state.hands[0]), len(state.hands[1])
        return cls(state.table.copy(), seat, hand, sizes, len(state.pile))

    @property
    def is_my_turn(self) -> bool:
        return self.seat is not None and self.seat is self.table.to_move

    @property
    def safe_draws(self) -> int:
        """How many more cards can be drawn before the battle card can turn up."""
        return max(self.pile - BATTLE_DEPTH, 0)


class Report(NamedTuple):
    """The cards that a step involved but did not name, as everyone at the table saw them."""

    actor: str = ""  # took the marker
    subject: str = ""  # was towed, pushed, recharged, drained, salvaged, or scrapped for a build

    @classmethod
    def of(cls, table: Table, step: Step) -> "Report":
        """Report on a legal step, given the table before it."""
        actor = table.fleets[table.mover].get(step.ship)
        subject = table.fleets[target_seat(table, step)].get(step.source or step.target)
        actor_id = actor.card.id if actor else ""
        if step.verb == "salvage":
            return cls(actor_id, table.discard[-1])
        return cls(actor_id, subject.card.id if subject else "")


class Played(NamedTuple):
    """One line of the log."""

    number: int
    seat: Seat
    step: Step
    report: Report
    drew: bool = False  # whether a card left the pile, the next turn's opening draw included


def play_logged(state: State, step: Step, number: int = 0) -> Played:
    """Play the mover's step in place, or raise IllegalStep and change nothing."""
    check(state.table, state.hand, step)
    seat, report, pile = state.table.mover, Report.of(state.table, step), len(state.pile)
    apply(state, step)
    return Played(number, seat, step, report, drew=len(state.pile) < pile)


def table_after(view: View, aim: Step) -> Table:
    """What a step would do, from the mover's view alone.

    The aim must be legal. Its payment may be left open, since no ship depends on it.
    """
    hands = list(view.hand), list(view.hand)
    unknown_cards = ["", ""]  # for the step's own draw, and the one that opens the next turn
    state = State(view.table.copy(), hands, unknown_cards)
    apply(state, aim)
    return state.table
