"""The coach's review of one match, for one reader."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player

from ..bots.coach.causes import Kind
from ..bots.coach.lines import Line, columns, worsened
from ..bots.coach.review import Fault
from ..engine.play import MARKERS_A_TURN
from ..engine.table import Seat
from ..models import Match
from ..selectors.reviews import Story, Turn, weakness_of
from .advice import gain
from .ideas import NEXT_TACTIC, Practice, practice_for
from .reasons import Reason, Scene, in_words

NOTES_A_SIDE = 5

RECOVERED = 0.5
"""A mistake counts this much towards deciding the match, if its player's chances came back."""

UNEXPLAINED = 0.75
"""And this much if it has no cause, so that of two like mistakes the one that teaches is shown."""


class Note:
    def __init__(
        self, turn: Turn, fault: Fault, who: str, reader: Seat | None, is_outdated: bool = False
    ) -> None:
        self.at, self.seat, self.who = turn.at, turn.seat, who
        self.points = round(100 * fault.gain)
        self.better = fault.better
        self.is_theirs = reader is turn.seat.other  # the turn is the reader's opponent's
        self._reason = Reason(turn.view, turn.played, fault)
        self.has_cause = fault.cause.kind is not Kind.POSITION
        self.card = fault.cause.card  # the ship that the cause is about
        self._is_outdated = is_outdated

    @property
    def why(self) -> str:
        if self._is_outdated:
            return _("There was a better turn. Review the match again to learn why.")
        return self._reason.why

    @property
    def scenes(self) -> list[Scene]:
        return [self._reason.better_scene("")] if self._is_outdated else self._reason.scenes

    @property
    def cause_scene(self) -> str:
        return "better" if self._is_outdated else self._reason.cause_scene

    @cached_property
    def practice(self) -> Practice:
        return practice_for(self._reason.kind)


class Praise(NamedTuple):
    at: int  # the step with which the turn ends
    who: str
    steps: str
    gains: str
    is_near_best: bool
    points: int


class Habit(NamedTuple):
    practice: Practice
    times: int
    matches: int


def habit_of(player: Player | None) -> Habit | None:
    found = weakness_of(player)
    return Habit(practice_for(found.kind), found.times, found.matches) if found else None


def costliest(notes: Sequence[Note], near: Seat) -> list[Note]:
    """The near side's first. Advice that held for several turns is given once."""
    found: dict[Seat, dict[object, Note]] = {near: {}, near.other: {}}
    for one in sorted(notes, key=lambda one: -one.points):
        found[one.seat].setdefault(one.better, one)
    return [one for side in found.values() for one in [*side.values()][:NOTES_A_SIDE]]


def deciding(notes: Sequence[Note], seats: Sequence[Seat], south: Sequence[float]) -> Note | None:
    """The costliest mistake of these seats. `south` has south's chances after each step."""

    def weight(note: Note) -> float:
        before, *later = (1 - one if note.seat else one for one in south[note.at :])
        has_recovered = max(later[MARKERS_A_TURN:], default=0) > before
        share = (RECOVERED if has_recovered else 1) * (1 if note.has_cause else UNEXPLAINED)
        return note.points * share

    return max((one for one in notes if one.seat in seats), key=weight, default=None)


class ReviewPage:
    any_tactic_url = NEXT_TACTIC

    def __init__(
        self,
        match: Match,
        story: Story,
        names: tuple[str, str],
        reader: Seat | None,
        player: Player | None,
    ) -> None:
        review = getattr(match, "review", None)
        self._story, self._names, self._reader, self._player = story, names, reader, player
        self._near = reader or Seat.SOUTH
        self._winner = next((seat for seat in Seat if seat.word == match.result), None)
        self.is_asked_for = review is not None
        self.is_due = bool(review and review.is_due)
        self.is_ready = self.is_asked_for and not self.is_due
        self.is_outdated = bool(review and review.is_outdated)
        self.steps_done = review.steps_done if review else 0
        self.has_winner = self._winner is not None
        self.notes = {
            turn.at: Note(turn, fault, names[turn.seat], reader, self.is_outdated)
            for turn, fault in story.faults
        }
        self.listed = costliest(list(self.notes.values()), self._near)

    @cached_property
    def deciding(self) -> Note | None:
        """The loser's. With no loser, it is the reader's, or either side's."""
        if not self.is_ready:
            return None
        loser = self._reader if self._winner is None else self._winner.other
        seats = list(Seat) if loser is None else [loser]
        return deciding(list(self.notes.values()), seats, self._story.south_chances)

    @property
    def others(self) -> list[Note]:
        return [note for note in self.listed if note is not self.deciding]

    @cached_property
    def praise(self) -> Praise | None:
        found = self._story.best_turn(self._near) if self.is_ready else None
        if found is None:
            return None
        (at, view, played), merit = found
        line = Line.of(view, played)
        now = columns(line.table, self._near)
        gains = (gain(one, *now[one]) for one in worsened(line.table, view.table, self._near))
        return Praise(
            at=at + len(played),
            who=self._names[self._near],
            steps=in_words(line.log, view.table),
            gains=" ".join(gains),
            is_near_best=merit.is_near_best,
            points=round(100 * merit.gain),
        )

    @cached_property
    def habit(self) -> Habit | None:
        return habit_of(self._player) if self.is_ready and self._reader is not None else None
