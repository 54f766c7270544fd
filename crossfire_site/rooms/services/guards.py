"""Who may do what, and the room's lock. It comes after the players' and before the matches'."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from cardgame.services.clocks.downtime import credit_downtime
from cardgame.services.locks import hold_players
from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..models import Place, Room
from ..selectors.rooms import is_organiser


@contextmanager
def locked(room: Room, *players: Player | None) -> Iterator[Room]:
    """The room as it is now. These players cannot be merged or removed meanwhile."""
    if room.is_tournament and room.round:
        credit_downtime()  # a match may be changed, and this lock comes before all others
    with transaction.atomic():
        hold_players(*players)
        current = Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()
        if current is None:
            raise Refusal(_("This room has been deleted."), 404)
        yield current


@contextmanager
def organising(room: Room, by: Player | None, *players: Player | None) -> Iterator[Room]:
    check_organiser(room, by)
    with locked(room, *players) as current:
        yield current


def check_organiser(room: Room, player: Player | None) -> None:
    if not is_organiser(room, player):
        raise Refusal(_("Only the room’s organiser can do that."), 403, "not_organiser")


def place_in(room: Room, pk: int) -> Place:
    place = room.places.filter(pk=pk).exclude(name="").first()
    if place is None:
        raise Refusal(_("That person is not in this room."), 404, "unknown_person")
    return place


def check_not_ended(room: Room) -> None:
    if room.has_ended:
        raise Refusal(why_ended(room), 409, "over")


def why_ended(room: Room) -> str:
    if room.is_tournament:
        return _("This tournament is over.")
    return _("This race is over.") if room.is_race else _("This homework is closed.")
