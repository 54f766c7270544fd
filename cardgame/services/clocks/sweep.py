"""Ending the matches whose time is up, when no request does."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from crossfire_site.core.http import Refusal

from ...models import Match
from ...selectors.clocks import expired, no_shows
from ..match.acting import act
from ..match.ending import Expire
from .arrivals import forget_failed
from .downtime import keeping_heartbeat
from .reminders import remind

FLAG_GRACE = timedelta(seconds=0.5)
"""The sweep's wait after a deadline, in which a step that came just in time makes itself known."""


def sweep() -> None:
    """Call fallen flags, expire unstarted matches, and remind. Any number may run at once."""
    with keeping_heartbeat():
        moment = timezone.now() - FLAG_GRACE
        due = Match.objects.filter(deadline__lte=moment) | expired(moment) | no_shows(moment)
        for code in due.values_list("code", flat=True):
            # A step may be on its way, or the match may have been removed.
            with suppress(Refusal, Match.DoesNotExist):
                act(code, None, Expire(), moment)
        remind()
    forget_failed()
