"""Flags, presence and expiry. The server's clock decides."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from crossfire_site.core.http import Refusal

from ..engine.table import Seat
from ..models import Match
from ..selectors import DESERTED_SEAT, UNSTARTED, expired, no_shows
from . import transitions
from .acting import act, call_flag
from .actions.ending import Expire
from .arrivals import forget_failed
from .downtime import DOWNTIME, PULSE, credit_downtime, keeping_pulse
from .presence import be_seen
from .saving import saving_changes

__all__ = [
    "DESERTED_SEAT",
    "DOWNTIME",
    "PULSE",
    "UNSTARTED",
    "be_seen",
    "call_flag",
    "credit_downtime",
    "forfeit",
    "keep_time",
    "sweep",
]

FLAG_GRACE = timedelta(seconds=0.5)
"""The sweep's wait after a deadline, in which a step that came just in time makes itself known."""


def sweep() -> None:
    """Call fallen flags and expire matches that never started. Any number may run at once."""
    with keeping_pulse():
        moment = timezone.now() - FLAG_GRACE
        due = Match.objects.filter(deadline__lte=moment) | expired(moment) | no_shows(moment)
        for code in due.values_list("code", flat=True):
            _settle(code, moment)
    forget_failed()


def keep_time(*, code: str) -> None:
    """Call this match's flag, if it has fallen."""
    _settle(code, timezone.now())


def _settle(code: str, moment: datetime) -> None:
    with suppress(Refusal, Match.DoesNotExist):  # a step is on its way, or the match is removed
        act(code, None, Expire(), moment)


def forfeit(match: Match, loser: Seat, how: Match.Stop) -> None:
    """End a locked match. Nobody loses one in which they have not both played."""
    with saving_changes(match):
        transitions.forfeit(match, loser, timezone.now(), how)
