"""What a turn leaves on the table, worked out from the mover's view alone."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...engine import battle
from ...engine.errors import IllegalStep
from ...engine.steps import Step
from ...engine.table import Seat, Table
from ...engine.view import Played, View, play_logged
from ..planning import END, typical

Strengths = tuple[int, int]
"""One seat's in a column, then the other's."""


class Line(NamedTuple):
    log: list[Played]  # oldest first
    view: View  # the mover's, after it
    kept: tuple[str, ...]  # the cards in hand that were not drawn on the way

    @classmethod
    def of(cls, view: View, steps: Sequence[Step]) -> "Line":
        """The steps may go on into a reply that uses no card. Raises IllegalStep."""
        state, seat = typical(view), view.table.mover
        hidden = set(state.pile)
        log = [play_logged(state, step, index) for index, step in enumerate(steps)]
        kept = tuple(card for card in sorted(state.hands[seat]) if card not in hidden)
        return cls(log, View.of(state, seat), kept)

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def draws(self) -> int:
        return sum(one.step.verb in ("draw", "scout") for one in self.log)

    @property
    def hand_size(self) -> int:
        """After one turn."""
        return len(self.view.hand)

    def using(self, *verbs: str) -> list[Played]:
        return [one for one in self.log if one.step.verb in verbs]


def closed(view: View, steps: Sequence[Step]) -> tuple[Step, ...]:
    """With `end`, if the last turn in them would otherwise stay open."""
    return (*steps, END) if Line.of(view, steps).table.turn_markers else tuple(steps)


def answered(view: View, turn: Sequence[Step], reply: Sequence[Played]) -> Line:
    """Another turn, and then those steps of the same reply that the same ships can still take."""
    steps, line = list(turn), Line.of(view, turn)
    for _, seat, step, report, _ in reply:
        with suppress(IllegalStep):
            tried = Line.of(view, [*steps, step])
            if (tried.log[-1].seat, tried.log[-1].report) == (seat, report):
                steps, line = [*steps, step], tried
    return line


def columns(table: Table, seat: Seat) -> dict[str, Strengths]:
    pairs = zip(battle.strengths(table, seat), battle.strengths(table, seat.other), strict=True)
    return dict(zip(table.rules.letters, pairs, strict=True))


def standing(strengths: Strengths) -> int:
    """1 for a lead, 0 for a level column, and -1 for a lost one."""
    ours, theirs = strengths
    return (ours > theirs) - (ours < theirs)


def worsened(before: Table, after: Table, seat: Seat) -> list[str]:
    """The columns in which the seat no longer leads, or is no longer level."""
    then, now = columns(before, seat), columns(after, seat)
    return [column for column in then if standing(now[column]) < standing(then[column])]


def cell_of(table: Table, seat: Seat, card: str) -> str:
    """Empty if the ship is not in that fleet."""
    return next((cell for cell, ship in table.fleets[seat].items() if ship.card.id == card), "")
