"""Who teaches a class."""

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player, new_key
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal

from ...models import Classroom
from ..guards import check_not_pupil, lock_class, teaching


def check_teacher_key(classroom: Classroom, key: str) -> None:
    if not constant_time_compare(key, classroom.teacher_key):
        message = _("This link has been used. Ask the class’s teacher for a new one.")
        raise Refusal(message, 404, "unknown_link")


@transaction.atomic
def add_teacher(*, classroom: Classroom, player: Player, key: str) -> None:
    check_not_pupil(player)
    hold_players(player)
    classroom = lock_class(classroom)
    check_teacher_key(classroom, key)
    classroom.teachers.add(player)
    classroom.teacher_key = new_key()
    classroom.save(update_fields=["teacher_key"])


def remove_teacher(*, classroom: Classroom, by: Player | None, pk: int) -> None:
    """The links and codes that they have seen, but for the cards, stop working."""
    with teaching(classroom, by) as classroom:
        if not classroom.teachers.exclude(pk=pk).exists():
            raise Refusal(_("A class needs at least one teacher."), 409, "last_teacher")
        classroom.teachers.remove(pk)
        classroom.teacher_key, classroom.tablet_code_until = new_key(), None
        classroom.save(update_fields=["teacher_key", "tablet_code_until"])


def hand_over_classes(*, giver: Player, taker: Player) -> None:
    """As on signing in. It needs a transaction."""
    for classroom in giver.classes.order_by("pk").select_for_update(no_key=True, of=["self"]):
        classroom.teachers.remove(giver)
        classroom.teachers.add(taker)
