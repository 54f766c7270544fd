"""What every page's header tells a player of their matches. It names nobody."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from ..models import Match
from ..selectors.calls import Held

SOON, NOW_AND_THEN = 4, 30
"""The seconds between a page's questions, by whether someone may be kept waiting."""

FRESH = timedelta(hours=1)
"""After this long with no clock, the other player is unlikely to be at the table."""


class Calls(NamedTuple):
    at: str  # the code of the table that the page shows, if any
    turns: int
    turn_url: str  # the most pressing of those matches
    seat_url: str  # an open seat of theirs
    call_url: str  # a table at which someone waits for them now
    is_clock_running: bool  # at that table
    seconds: int  # until the page should ask again, or 0 if nobody else can change anything


def calls(held: list[Held], at: str) -> Calls:
    elsewhere = sorted((one for one in held if one.match.code != at), key=_urgency)
    turns = [one for one in elsewhere if one.is_their_turn]
    seats = [one for one in elsewhere if _is_expecting(one) and not one.match.offer]
    called = [one for one in elsewhere if _is_called(one)]
    if any(map(_is_expecting, held)) or any(one.is_live for one in elsewhere):
        seconds = SOON
    else:
        seconds = NOW_AND_THEN if any(map(_may_change, elsewhere)) else 0
    return Calls(
        at=at,
        turns=len(turns),
        turn_url=_first_url(turns),
        seat_url=_first_url(seats),
        call_url=_first_url(called),
        is_clock_running=bool(called) and not called[0].match.waits_for(called[0].seat),
        seconds=seconds,
    )


def _urgency(held: Held) -> tuple[bool, bool, float]:
    deadline = held.match.deadline
    return not held.is_live, held.has_bot, deadline.timestamp() if deadline else float("inf")


def _is_fresh(match: Match) -> bool:
    return timezone.now() - match.updated_at < FRESH


def _is_expecting(held: Held) -> bool:
    return held.is_asking and (held.can_lapse or _is_fresh(held.match))


def _is_called(held: Held) -> bool:
    """A room calls its own players to a new round."""
    match = held.match
    if match.status != Match.Status.PLAYING:
        return False
    if match.is_awaited(held.seat):
        return not match.event_url and _is_fresh(match)
    return held.is_live and held.is_their_turn and not match.waits_for(held.seat.other)


def _may_change(held: Held) -> bool:
    return not held.has_bot and held.match.status != Match.Status.OVER


def _first_url(held: list[Held]) -> str:
    return held[0].match.get_absolute_url() if held else ""
