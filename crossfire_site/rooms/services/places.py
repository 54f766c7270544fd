"""Coming into a room and going out of it, by one's own choice or the organiser's."""

import unicodedata
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from cardgame.engine.table import Seat
from cardgame.services.match.acting import act
from cardgame.services.match.events import Rename, Reseat, Settle
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.names import look_alike, name_key, trimmed, validate_name
from crossfire_site.core.http import Refusal

from ..codes import RETURN_CODE_LENGTH, new_code
from ..models import MAX_PEOPLE, Place, Room
from ..selectors.rooms import has_record, is_organiser, listed_places, pairings_of, place_of
from . import news
from .guards import check_not_ended, locked, organising, place_in

MAX_LENGTH = 32
BRAILLE_BLANK = "\u2800"


RETURN_TIME = timedelta(days=2)
"""How long a code for putting someone back lasts."""


def read_nickname(text: str) -> str:
    """As a member's name, but punctuation and emoji will do as well as letters."""
    words = trimmed(text).replace(BRAILLE_BLANK, " ").split()
    name = unicodedata.normalize("NFC", " ".join(words))
    if not name:
        raise Refusal(_("Type a nickname first."), code="no_name")
    if len(name) > MAX_LENGTH:
        message = _("A nickname has at most %(most)s characters.") % {"most": MAX_LENGTH}
        raise Refusal(message, code="long_name")
    plain = "".join("0" if unicodedata.category(sign)[0] in "PS" else sign for sign in name)
    try:
        validate_name(plain)
    except ValidationError as error:
        raise Refusal(error.messages[0], code="bad_name") from None
    return name


def new_solver(room: Room) -> Player | None:
    return None if room.is_tournament else Player.objects.create()


def check_may_join(room: Room, player: Player | None, name: str) -> str:
    """For someone with no place. It returns the nickname as it will be kept."""
    _check_door(room, player)
    _check_space(room)
    name = read_nickname(name)
    _check_name_free(room, name)
    return name


def join(*, room: Room, player: Player, name: str, address: str = "") -> Place:
    """One who has a place already, as after a double click, keeps it and its name."""
    with locked(room, player) as room:
        place = place_of(room, player)
        if place is None:
            name = check_may_join(room, player, name)
            place = room.places.create(
                player=player,
                solver=new_solver(room),
                name=name,
                name_key=name_key(name),
                address=address,
            )
            news.tell_standings(room)
        elif not place.is_present:
            if not is_organiser(room, player):
                _check_not_removed(place)
            _check_door(room, player)
            _set_status(room, place, Place.Status.IN)
    return place


def _check_door(room: Room, player: Player | None) -> None:
    check_not_ended(room)
    if not room.is_door_open and not is_organiser(room, player):
        raise Refusal(_("The door is closed. Ask the organiser to open it."), 403, "door_closed")


def _check_space(room: Room) -> None:
    if listed_places(room).count() >= MAX_PEOPLE:
        message = _("This room is full: it holds %(most)s people.") % {"most": MAX_PEOPLE}
        raise Refusal(message, 409, "room_full")


def _check_name_free(room: Room, name: str, but: Place | None = None) -> None:
    others = room.places.exclude(name_key=None).exclude(pk=but.pk if but else 0)
    names = others.values_list("name", flat=True)
    if taken := next((other for other in names if look_alike(name, other)), None):
        message = _(
            "Someone here is called “%(name)s” already. Choose another nickname. "
            "If that is you on another device, the organiser can put you back."
        )
        raise Refusal(message % {"name": taken}, 409, "name_taken")


def _check_not_removed(place: Place) -> None:
    if place.is_removed:
        raise Refusal(_("The organiser has removed you from this room."), 403, "removed")


def present_place(room: Room, player: Player | None) -> Place:
    place = place_of(room, player)
    if place:
        _check_not_removed(place)
    if place is None or not place.is_present:
        raise Refusal(_("Join the room first."), 403, "not_joined")
    return place


def set_own_status(*, room: Room, player: Player | None, status: Place.Status) -> None:
    """Sit out, come back or leave."""
    with locked(room) as room:
        place = present_place(room, player)
        if status == Place.Status.LEFT and not has_record(place):
            delete_place(place)
            news.tell_standings(room)
        else:
            _set_status(room, place, status)


def set_status(*, room: Room, by: Player | None, pk: int, status: Place.Status) -> None:
    with organising(room, by) as room:
        _set_status(room, place_in(room, pk), status)


def _set_status(room: Room, place: Place, status: Place.Status) -> None:
    if status == Place.Status.SITTING_OUT and not room.is_tournament:
        raise Refusal(_("Only a tournament has rounds to sit out."), 409, "no_rounds")
    if status == Place.Status.REMOVED:
        place.name_key = place.return_code = place.return_by = None
    elif place.is_removed:
        _check_space(room)
        _check_name_free(room, place.name)
        place.name_key = name_key(place.name)
    place.status = status
    place.save()
    if not place.is_present:
        forfeit(place)
    news.tell_standings(room)


def seats_of(place: Place) -> list[tuple[str, Seat]]:
    """Each of its matches' codes, with its seat there."""
    rows = pairings_of(place).exclude(match=None).order_by("match")
    return [
        (code, Seat.SOUTH if south == place.pk else Seat.NORTH)
        for code, south in rows.values_list("match__code", "south")
    ]


def forfeit(place: Place) -> None:
    """They lose the match that they have in play, if any."""
    for code, seat in seats_of(place)[-1:]:
        with suppress(Refusal):  # it is over
            act(code, None, Settle(seat.other.word))


def delete_place(place: Place) -> None:
    """Only one that has no pairing."""
    solver = place.solver
    place.delete()
    if solver:
        solver.delete()


def rename(*, room: Room, by: Player | None, pk: int, name: str) -> None:
    with organising(room, by) as room:
        place = place_in(room, pk)
        place.name = read_nickname(name)
        _check_name_free(room, place.name, but=place)
        if not place.is_removed:
            place.name_key = name_key(place.name)
        place.save()
        rename_seats(place)
        news.tell_standings(room)


def rename_seats(place: Place) -> None:
    for code, seat in seats_of(place):
        act(code, None, Rename(seat, place.name))


def offer_return(*, room: Room, by: Player | None, pk: int) -> None:
    """Give the place a code that lets one device take it over."""
    with organising(room, by) as room:
        place = place_in(room, pk)
        if not place.has_return_code:  # a second press must not spoil the one being typed
            place.return_code = new_code(RETURN_CODE_LENGTH)
        place.return_by = timezone.now() + RETURN_TIME
        place.save()


def place_on_offer(room: Room, code: str) -> Place:
    place = room.places.filter(return_code=code, return_by__gt=timezone.now()).first()
    if place is None:
        message = _("That code has been used, or is too old. Ask the organiser for another.")
        raise Refusal(message, 404, "unknown_code")
    return place


def put_back(*, room: Room, player: Player, code: str) -> None:
    """The place, its work and its seats go to this player. Nothing else of its holder's does."""
    with locked(room, player) as room:
        place = place_on_offer(room, code)
        if (own := place_of(room, player)) and own != place:
            _give_up(own)
        place.player = player
        place.return_code = place.return_by = None
        _set_status(room, place, Place.Status.IN)
        for match, seat in seats_of(place):
            act(match, None, Reseat(seat, player))


def _give_up(place: Place) -> None:
    """They joined afresh on this device, before they were put back."""
    if not has_record(place):
        delete_place(place)
    elif place.is_present:
        message = _("This device plays here as “%(name)s”. Leave the room first, or use another.")
        raise Refusal(message % {"name": place.name}, 409, "has_place")
    else:
        place.player = None
        place.save()
