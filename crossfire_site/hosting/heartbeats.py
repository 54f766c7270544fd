"""When each part of the site last worked, and for how long the site has been running."""

from datetime import datetime, timedelta

from django.utils import timezone

from .models import Downtime, Heartbeat

Part = Heartbeat.Part


def beat(part: str, at: datetime | None = None) -> None:
    Heartbeat.objects.update_or_create(
        part=part, defaults={"at": at or timezone.now(), "fault": ""}
    )


def note_fault(part: str, fault: str) -> None:
    Heartbeat.objects.update_or_create(part=part, defaults={"fault": fault})


def last_beat(part: str) -> datetime | None:
    return Heartbeat.objects.filter(part=part).values_list("at", flat=True).first()


def uptime_ago(span: timedelta) -> datetime:
    """The moment since which the site has run for this long. Every deletion by age goes by it."""
    now = timezone.now()
    moment = min(last_beat(Part.WEB) or now, now)  # it may be down still
    for since, until in Downtime.objects.order_by("-until").values_list("since", "until"):
        ran_for = max(moment - until, timedelta())
        if ran_for >= span:
            break
        span -= ran_for
        moment = min(moment, since)
    return moment - span
