"""Removing a pupil or a whole class. Either erases names and work for good."""

from django.db import transaction
from django.db.models import QuerySet

from cardgame.services.clocks.downtime import credit_downtime
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import lock_players

from ...models import Classroom, Room
from ...selectors.classes import idle_classes
from ...signals import pupil_removed
from .. import news
from ..guards import check_teacher, teaching
from ..removal import delete_rooms
from .pupils import pupil_in
from .tablets import forget_tablets


def remove_pupil(*, classroom: Classroom, by: Player | None, pk: int) -> None:
    player = pupil_in(classroom, pk).player
    with teaching(classroom, by, player) as classroom:
        pupil_removed.send(Classroom, player=player)
        news.tell_class(classroom.pk)


def delete_class(*, classroom: Classroom, by: Player | None) -> None:
    check_teacher(classroom, by)
    credit_downtime()
    _delete(Classroom.objects.filter(pk=classroom.pk))


def _delete(found: QuerySet[Classroom]) -> None:
    """A room or a pupil at a time, so that nobody else waits for a whole year's work to go."""
    rooms = Room.objects.filter(classroom__in=found)
    players = Player.objects.filter(pupil__classroom__in=found)
    while True:
        for pk in list(rooms.values_list("pk", flat=True)):
            with transaction.atomic():
                delete_rooms(rooms.filter(pk=pk))
        for player in players.all():
            with transaction.atomic():
                lock_players([player])
                list(found.select_for_update(no_key=True))
                pupil_removed.send(Classroom, player=player)
        with transaction.atomic():
            classroom = found.select_for_update(no_key=True).first()
            if classroom is None:
                return
            if not rooms.exists() and not players.exists():  # or a teacher has just added one
                forget_tablets(classroom.tablets.all())
                news.tell_class(classroom.pk)
                classroom.delete()


def remove_idle_classes() -> int:
    """One at most. Returns how many."""
    found = list(idle_classes().values_list("pk", flat=True)[:1])
    _delete(Classroom.objects.filter(pk__in=found))
    return len(found)


def delete_classes_of(*, teacher: Player) -> None:
    """Those that have no other teacher."""
    for classroom in teacher.classes.all():
        if not classroom.teachers.exclude(pk=teacher.pk).exists():
            _delete(Classroom.objects.filter(pk=classroom.pk))
