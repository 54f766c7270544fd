"""A finished match, one moment at a time, with both hands open."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player

from ..engine.table import Seat
from ..engine.view import View
from ..models import Match
from ..selectors.positions import BetterTurn, log_of, story_of
from . import reasons
from .cards import Face
from .log import sentence
from .names import display_names, names_for, reader_of
from .table import MAX_MOTIONS, TablePage
from .verdicts import ending

FRAMES_AT_ONCE = 10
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


def costliest(notes: Sequence[Note], near: Seat) -> list[Note]:
    """The near side's first. Advice that held for several turns is given once."""
    found: dict[Seat, dict[str, Note]] = {near: {}, near.other: {}}
    for one in sorted(notes, key=lambda one: -one.points):
        found[one.seat].setdefault(one.text, one)
    return [one for side in found.values() for one in [*side.values()][:NOTES_A_SIDE]]


class Replay:
    """What all frames share is worked out once, however many of the `steps` are then drawn."""

    def __init__(self, match: Match, player: Player | None, steps: range) -> None:
        self.match = match
        self.reader = reader = reader_of(match, player)
        self.near = reader or Seat.SOUTH
        self.names = display_names(names_for(match, player), reader)
        self.log = log_of(match)
        self.views, self.south_chances, self.better = story_of(match, steps)
        self.review = getattr(match, "review", None)
        self.notes = {at: self._note(at, turn) for at, turn in self.better.items()}
        self.listed = costliest(list(self.notes.values()), self.near)

    def _note(self, at: int, turn: BetterTurn) -> Note:
        cards, seat = turn.views[0].table.cards, turn.played[0].seat
        said = " ".join(sentence(played, cards) for played in turn.played)
        why, is_theirs = reasons.sentence(turn.reason, cards), self.reader is seat.other
        return Note(at, seat, self.names[seat], round(100 * turn.gain), said, why, is_theirs)

    def frame(self, at: int, is_better: bool) -> dict[str, Any]:
        """After `at` steps, or after the turn that the review would have played from there."""
        match, views = self.match, self.views[at]
        is_last = at == match.number
        can_retry = not (views[0].table.ending or views[0].table.turn_markers)
        played = [one for one in self.log if one.number < at][:MAX_MOTIONS]
        is_better = is_better and at in self.notes
        if is_better:
            views, played = self.better[at].views, self.better[at].played[::-1]
        page = TablePage(views[self.near], self.names, played, is_replay=True)
        return {
            "url": match.get_absolute_url(),
            "code": match.code,
            "event_url": "" if self.reader is None else match.event_url,
            "at": at,
            "last": match.number,
            "frames_at_once": FRAMES_AT_ONCE,
            "stopped": bool(match.stop),
            "ending": ending(match, page.view.table, self.names, self.reader) if is_last else "",
            "page": page,
            "hands": [self._hand(page, views, seat) for seat in (self.near.other, self.near)],
            "graph": graph(self.south_chances, self.near, at, [note.at for note in self.listed]),
            "notes": self.listed,
            "note_here": self.notes.get(at),
            "is_better": is_better,
            "can_retry": can_retry,
            "reviewed": self.review and self.review.steps_done,
            "is_reviewing": self.review and self.review.is_due,
        }

    def _hand(self, page: TablePage, views: Sequence[View], seat: Seat) -> tuple[str, list[Face]]:
        name = _("Your hand") if seat is self.reader else self.names[seat]
        return name, [page.faces[card] for card in views[seat].hand]
