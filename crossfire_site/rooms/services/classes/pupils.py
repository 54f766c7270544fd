"""Making a class, and keeping its list of pupils."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player, new_key
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal

from ...codes import new_own_code
from ...models import Classroom, Pupil, Room
from ...selectors.classes import places_of
from ...selectors.standings import is_over
from .. import news
from ..guards import check_not_pupil, lock_rooms, teaching
from ..places import place_pupils, rename_seats
from .name_lists import check_names_fit, read_name, read_names

MAX_TITLE_LENGTH = 60
REPEAT_TIME = timedelta(minutes=1)


def read_title(text: str) -> str:
    title = " ".join(text.replace("\0", "").split())
    if not 0 < len(title) <= MAX_TITLE_LENGTH:
        message = _("Give the class a name of at most %(most)s characters.")
        raise Refusal(message % {"most": MAX_TITLE_LENGTH}, code="bad_title")
    return title


def read_new_class(title: str, names: str) -> tuple[str, list[str]]:
    title, read = read_title(title), read_names(names)
    check_names_fit(read, [])
    return title, read


@transaction.atomic
def make_class(*, teacher: Player, title: str, names: list[str], address: str) -> Classroom:
    """From what `read_new_class` gave. The same again, as after a double click, makes no second."""
    check_not_pupil(teacher)
    hold_players(teacher)
    for made in teacher.classes.filter(title=title, created_at__gt=timezone.now() - REPEAT_TIME):
        if {pupil.name for pupil in made.pupils.all()} == set(names):
            return made
    classroom = Classroom.objects.create(title=title, address=address)
    classroom.teachers.add(teacher)
    _enrol(classroom, names)
    return classroom


def rename_class(*, classroom: Classroom, by: Player | None, title: str) -> None:
    with teaching(classroom, by) as classroom:
        classroom.title = read_title(title)
        classroom.save(update_fields=["title"])


def add_pupils(*, classroom: Classroom, by: Player | None, names: str) -> None:
    """They get whatever was set for the whole class, and is not over."""
    read = read_names(names)
    with teaching(classroom, by) as classroom:
        check_names_fit(read, [pupil.name for pupil in classroom.pupils.all()])
        pupils = _enrol(classroom, read)
        for room in lock_rooms(classroom.rooms.filter(is_for_all=True, ended_at=None)):
            if not is_over(room):
                place_pupils(room, pupils)
                news.tell_standings(room)
        news.tell_class(classroom.pk)


def _enrol(classroom: Classroom, names: list[str]) -> list[Pupil]:
    return [
        classroom.pupils.create(name=name, player=Player.objects.create(class_key=classroom.key))
        for name in names
    ]


def pupil_in(classroom: Classroom, pk: int) -> Pupil:
    pupil = classroom.pupils.select_related("player").filter(pk=pk).first()
    if pupil is None:
        raise Refusal(_("That pupil is not in this class."), 404, "unknown_person")
    return pupil


def rename_pupil(*, classroom: Classroom, by: Player | None, pk: int, name: str) -> None:
    name = read_name(name)
    with teaching(classroom, by) as classroom:
        pupil = pupil_in(classroom, pk)
        check_names_fit([name], [other.name for other in classroom.pupils.exclude(pk=pk)])
        pupil.name = name
        pupil.save(update_fields=["name"])
        rooms = lock_rooms(Room.objects.filter(pk__in=places_of(pupil).values("room")))
        places_of(pupil).update(name=name, name_key=None)
        for place in places_of(pupil):
            rename_seats(place)
        for room in rooms:
            news.tell_standings(room)
        news.tell_class(classroom.pk)


def replace_card(*, classroom: Classroom, by: Player | None, pk: int) -> None:
    """The old one stops working, and so does every device on which it was used."""
    pupil = pupil_in(classroom, pk)
    with teaching(classroom, by, pupil.player) as classroom:
        classroom.pupils.filter(pk=pk).update(code=new_own_code())
        Player.objects.filter(pk=pupil.player_id).update(resume_key=new_key())
        news.tell_class(classroom.pk)
