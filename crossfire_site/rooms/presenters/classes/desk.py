"""A pupil's own page: what is live now, what is set for them, and what they have done."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from ...models import Pupil, Room
from ...selectors.classes import places_of
from ...selectors.rooms import tournament_of
from .report import Report, Result

STALE_RACE = timedelta(hours=4)
"""A race that its teacher never ended is no longer live after this long."""


class Piece(NamedTuple):
    room: Room
    result: Result

    @property
    def url(self) -> str:
        """Straight to their next board, if they have one."""
        url = self.room.get_absolute_url()
        waiting = (one.exercise for one in self.result.boards if not one.work.outcome)
        following = next(waiting, None) if self.room.has_begun else None
        return f"{url}boards/{following.position}/" if following and self.is_open else url

    @property
    def is_open(self) -> bool:
        room = self.room
        if room.has_ended:
            return False
        if room.is_tournament:
            return not tournament_of(room).is_over
        if room.is_race and room.starts_at and timezone.now() - room.starts_at > STALE_RACE:
            return False
        return not room.round or not all(board.work.outcome for board in self.result.boards)


class Desk(NamedTuple):
    live: list[Piece]
    to_do: list[Piece]
    done: list[Piece]


def desk_of(pupil: Pupil) -> Desk:
    """The latest first, but homework with a last day goes by that."""
    report = Report(pupil.classroom, [pupil])
    pieces = zip(report.rooms, report.lines[0].results, strict=True)
    coming = Room.objects.filter(pk__in=places_of(pupil).values("room"), round=0).order_by("pk")
    begun = [Piece(room, result) for room, result in pieces if result]
    desk = Desk([], [], [])
    for piece in reversed(
        [*(Piece(one, Result()) for one in coming if not one.is_homework), *begun]
    ):
        if not piece.is_open:
            desk.done.append(piece)
        else:
            (desk.to_do if piece.room.is_homework else desk.live).append(piece)
    desk.to_do.sort(key=lambda one: one.room.last_day or date.max)
    return desk
