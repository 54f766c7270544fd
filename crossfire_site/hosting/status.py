"""How the site is doing, for the admin's front page."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .heartbeats import Part
from .mail import can_send
from .models import Heartbeat, QueuedMail

SILENT_WORKER = timedelta(seconds=30)
LATE_BACKUP = timedelta(hours=25)
LATE_MAIL = timedelta(minutes=5)


class Line(NamedTuple):
    subject: str
    text: str
    is_trouble: bool


def status_lines() -> list[Line]:
    beats = {part: Heartbeat(part=part) for part in Part.values} | Heartbeat.objects.in_bulk()
    return [
        Line(_("Daily backup"), *_backup(beats[Part.BACKUP])),
        Line(_("Bots’ worker"), *_worker(beats[Part.BOTS])),
        Line(_("Chores’ worker"), *_worker(beats[Part.CHORES])),
        Line(_("Mail"), *_mail(beats[Part.MAIL])),
    ]


def _is_within(at: datetime | None, span: timedelta) -> bool:
    return at is not None and timezone.now() - at < span


def _backup(beat: Heartbeat) -> tuple[str, bool]:
    if not settings.BACKUPS_DIR:
        return _("Switched off by CROSSFIRE_BACKUPS."), False
    text = _("None yet.")
    if beat.at:
        text = _("The last was made %(when)s.") % {"when": naturaltime(beat.at)}
    if beat.fault:
        return f"{text} {_failure(beat)}", True
    return text, not _is_within(beat.at, LATE_BACKUP)


def _worker(beat: Heartbeat) -> tuple[str, bool]:
    if _is_within(beat.at, SILENT_WORKER):
        return _("Running."), False
    if beat.at:
        return _("Not running. It was last seen %(when)s.") % {"when": naturaltime(beat.at)}, True
    return _("Not running."), True


def _mail(beat: Heartbeat) -> tuple[str, bool]:
    if not can_send():
        return _("None is sent, since CROSSFIRE_SMTP_HOST is not set."), False
    is_late = QueuedMail.objects.filter(queued_at__lt=timezone.now() - LATE_MAIL).exists()
    count = QueuedMail.objects.count()
    waiting = ngettext("%(count)d is waiting.", "%(count)d are waiting.", count) % {"count": count}
    stuck = " ".join([_("Not getting out."), waiting])
    if beat.fault:
        return f"{stuck} {_failure(beat)}", True
    if is_late:
        return stuck, True
    if beat.at:
        return _("Getting out. The last was sent %(when)s.") % {"when": naturaltime(beat.at)}, False
    return _("None has been sent yet."), False


def _failure(beat: Heartbeat) -> str:
    return _("The last try failed: %(cause)s") % {"cause": beat.fault}
