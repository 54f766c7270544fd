"""Time in which the site was down is given back to every match in play."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F
from django.utils import timezone

from crossfire_site.hosting.models import Downtime, Heartbeat

from ...engine.table import Seat
from ...models import Match
from ..locks import lock_matches
from ..match.saving import saving_changes
from .arrivals import in_line, waiting_since

BEAT_INTERVAL = timedelta(seconds=2)
DOWNTIME = timedelta(seconds=10)
"""A longer silence of the heartbeat is taken as downtime."""

_heartbeat = Heartbeat.objects.filter(part=Heartbeat.Part.WEB)


def credit_downtime() -> None:
    """Write the heartbeat. If it had stopped, charge nobody for that long."""
    if _heartbeat.filter(at__gt=timezone.now() - BEAT_INTERVAL).exists():
        return
    with _in_line_to_beat() as tried_at, transaction.atomic():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(
            part=Heartbeat.Part.WEB, defaults={"at": tried_at}
        )
        now = timezone.now()
        if last.at and tried_at - last.at > DOWNTIME:
            Downtime.objects.create(since=last.at, until=now)
            _give_back(since=last.at, until=now)
        _heartbeat.filter(at__lt=now).update(at=now)


@contextmanager
def keeping_heartbeat() -> Iterator[None]:
    """For any other writing by the thread that writes the heartbeat, which may wait for a lock."""
    credit_downtime()
    with _in_line_to_beat():
        yield
        credit_downtime()


def _in_line_to_beat() -> AbstractContextManager[datetime]:
    """A wait for a lock is no downtime, since the players' requests wait too, and lose nothing."""
    return in_line("heartbeat", "", timezone.now(), outlasts_outage=False)


def check_heartbeat(code: str) -> None:
    """Do this before judging a match's time, since the sweep may not be back yet."""
    has_beaten = Exists(_heartbeat.filter(at__gte=timezone.now() - DOWNTIME / 2))
    if Match.objects.filter(~has_beaten, code=code, deadline__isnull=False).exists():
        credit_downtime()


def _give_back(since: datetime, until: datetime) -> None:
    going = Match.objects.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])
    lock_matches(going)
    unstarted = going.filter(turns__lt=len(Seat), updated_at__lt=since)
    unstarted.update(updated_at=F("updated_at") + (until - since))  # by which they expire
    in_play = going.filter(status=Match.Status.PLAYING)
    for match in in_play.defer("rules", "cards", "deal"):
        if clock := match.clock:
            stopped_at = min([since, *waiting_since(match.code)])
            with saving_changes(match):
                match.clock = clock.pause(stopped_at.timestamp(), until.timestamp())
                match.south_seen = match.north_seen = until
        elif match.moved_at:
            moved_at = min(match.moved_at + (until - since), until)
            in_play.filter(pk=match.pk).update(moved_at=moved_at)
