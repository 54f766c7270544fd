"""Marking a device as a class's, and taking the mark away."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player, new_key
from crossfire_site.core.digests import digest

from ...codes import new_own_code
from ...models import Classroom, Tablet
from .. import news
from ..guards import check_loses_no_class, lock_class, teaching

CODE_TIME = timedelta(minutes=30)
IDLE = timedelta(minutes=5)
"""After this long with no touch, a tablet goes back to the names."""
BEAT = timedelta(minutes=1)
"""How often a tablet's page speaks while it is in sight."""


def offer_code(*, classroom: Classroom, by: Player | None) -> str:
    """One that marks any number of tablets, for a short while."""
    with teaching(classroom, by) as classroom:
        if not classroom.has_tablet_code:  # a second press must not spoil the one being typed
            classroom.tablet_code = new_own_code()
        classroom.tablet_code_until = timezone.now() + CODE_TIME
        classroom.save(update_fields=["tablet_code", "tablet_code_until"])
    return classroom.tablet_code


@transaction.atomic
def mark(*, classroom: Classroom, visitor: Player | None, replaced: Tablet | None) -> str:
    """For one who has the class's tablet code. It returns the secret for the device's cookie."""
    check_loses_no_class(visitor)
    secret = new_key()
    lock_class(classroom).tablets.create(digest=digest(secret))
    if replaced:
        replaced.delete()
    return secret


def unmark(*, classroom: Classroom, by: Player | None, pk: int) -> None:
    """The code ends too, or whoever has the tablet could mark it again."""
    with teaching(classroom, by) as classroom:
        forget_tablets(classroom.tablets.filter(pk=pk))
        classroom.tablet_code_until = None
        classroom.save(update_fields=["tablet_code_until"])
        news.tell_class(classroom.pk)


def forget_tablets(tablets: QuerySet[Tablet]) -> None:
    Session.objects.filter(pk__in=tablets.values("session_key")).delete()
    tablets.delete()


def note_session(tablet: Tablet, session: SessionBase) -> None:
    session.save()  # which gives a new one its key
    row = Tablet.objects.filter(pk=tablet.pk)
    row.update(session_key=session.session_key, seen_at=timezone.now())


def note_seen(tablet: Tablet) -> bool:
    """Say whether it had been left idle, asleep or closed since it was last seen."""
    silence = timezone.now() - tablet.seen_at
    if silence > BEAT / 2:
        Tablet.objects.filter(pk=tablet.pk).update(seen_at=timezone.now())
    return silence > IDLE + BEAT
