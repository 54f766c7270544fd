"""A finished match, one moment at a time, with both hands open."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from ..bots.coach.reasons import Reason
from ..engine.table import Seat
from ..engine.view import Played, View
from . import reasons
from .cards import Face, faces
from .log import sentence

WIDTH, HEIGHT = 600, 120
NOTES_A_SIDE = 5


class Graph(NamedTuple):
    """The near side's chances over the match. Up is good for them."""

    line: str
    area: str
    now: int
    marks: list[tuple[int, int, int]]  # the step, x and y of each turn that the review faults


def graph(south_chances: Sequence[float], near: Seat, at: int, noted: Sequence[int]) -> Graph:
    points = [
        (
            round(index * WIDTH / max(len(south_chances) - 1, 1)),
            round(HEIGHT * (chance if near else 1 - chance)),
        )
        for index, chance in enumerate(south_chances)
    ]
    line = "M" + "L".join(f"{x} {y}" for x, y in points)
    marks = [(step, *points[step]) for step in noted]
    return Graph(line, f"{line}V{HEIGHT // 2}H0Z", points[at][0], marks)


class Note(NamedTuple):
    at: int
    seat: Seat
    who: str
    points: int
    text: str
    why: str
    is_theirs: bool = False  # the turn is the reader's opponent's


def note(
    at: int,
    gain: float,
    turn: Sequence[Played],
    why: Reason,
    view: View,
    names: tuple[str, str],
    reader: Seat | None = None,
) -> Note:
    cards, seat = view.table.cards, turn[0].seat
    said = " ".join(sentence(played, cards) for played in turn)
    is_theirs = reader is seat.other
    return Note(
        at, seat, names[seat], round(100 * gain), said, reasons.sentence(why, cards), is_theirs
    )


def costliest(notes: Sequence[Note], near: Seat) -> list[Note]:
    """The near side's first. Advice that held for several turns is given once."""
    found: dict[Seat, dict[str, Note]] = {near: {}, near.other: {}}
    for one in sorted(notes, key=lambda one: -one.points):
        found[one.seat].setdefault(one.text, one)
    return [one for side in found.values() for one in [*side.values()][:NOTES_A_SIDE]]


def open_hands(
    views: Sequence[View], near: Seat, names: tuple[str, str]
) -> list[tuple[str, list[Face]]]:
    """The far side's, then the near side's."""
    shown = faces(views[0].table.cards.values())
    return [
        (
            _("Your hand") if names[seat] == _("You") else names[seat],
            [shown[card] for card in views[seat].hand],
        )
        for seat in (near.other, near)
    ]
