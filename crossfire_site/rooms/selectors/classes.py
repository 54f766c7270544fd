from django.db.models import Q, QuerySet
from django.utils import timezone

from cardgame.models import Match
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.names import sort_key
from crossfire_site.hosting.heartbeats import uptime_ago

from ..models import IDLE_CLASS, Classroom, Kind, Place, Pupil, Room


def is_teacher(classroom: Classroom, player: Player | None) -> bool:
    return player is not None and classroom.teachers.filter(pk=player.pk).exists()


def classes_of(player: Player | None) -> QuerySet[Classroom]:
    """Those that they teach, the latest first."""
    return player.classes.order_by("-pk") if player else Classroom.objects.none()


def pupils_of(classroom: Classroom) -> list[Pupil]:
    return sorted(classroom.pupils.all(), key=lambda one: sort_key(one.name))


def pupil_with_card(code: str) -> Pupil | None:
    return Pupil.objects.filter(code=code).select_related("classroom", "player").first()


def class_with_tablet_code(code: str) -> Classroom | None:
    return Classroom.objects.filter(tablet_code=code, tablet_code_until__gt=timezone.now()).first()


def class_knows_address(classroom: Classroom, address: str) -> bool:
    return classroom.address == address or classroom.rooms.filter(address=address).exists()


def idle_classes() -> QuerySet[Classroom]:
    return Classroom.objects.filter(active_at__lt=uptime_ago(IDLE_CLASS))


def places_of(pupil: Pupil) -> QuerySet[Place]:
    """Theirs in their class's rooms."""
    return Place.objects.filter(player=pupil.player_id, room__classroom=pupil.classroom_id)


def call_for(pupil: Pupil) -> str:
    """Where they are wanted now: at a table that awaits them, or at a race's countdown."""
    player = pupil.player_id
    awaited = Q(south=player, south_awaited=True) | Q(north=player, north_awaited=True)
    if match := Match.objects.filter(awaited, status=Match.Status.PLAYING).only("code").last():
        return match.get_absolute_url()
    theirs = places_of(pupil).filter(status=Place.Status.IN).values("room")
    race = Room.objects.filter(pk__in=theirs, kind=Kind.RACE, starts_at__gt=timezone.now()).last()
    return race.get_absolute_url() if race else ""
