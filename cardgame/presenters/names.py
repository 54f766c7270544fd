"""What the two seats are called, for one reader."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.names import isolated

from .. import words
from ..engine.table import Seat
from ..models import Match
from ..signals import names_asked


def display_names(names: Sequence[str], viewer: Seat | None) -> tuple[str, str]:
    """What to call each seat's player. A guest's name is empty."""

    def name(seat: Seat) -> str:
        if seat is viewer:
            return _("You")
        return names[seat] or (str(words.SEATS[seat]) if viewer is None else _("Opponent"))

    return name(Seat.SOUTH), name(Seat.NORTH)


def names_of(match: Match) -> list[str]:
    """A guest's name is empty, as is a free seat's."""
    if match.is_shared:
        return [str(name) for name in words.SEATS.values()]
    if match.seat_names:
        return list(map(isolated, match.seat_names))
    vacant = _("Deleted player") if has_lost_player(match) else ""
    names = (words.player_name(one.name, one.bot) if one else vacant for one in match.players)
    return list(map(isolated, names))


def names_for(match: Match, viewer: Player | None) -> list[str]:
    """An event's nicknames may be children's, so only those who are in it see them."""
    is_upload = match.kept_until is not None
    if match.seat_names and not is_upload and match.seat_of(viewer) is None:
        answers = names_asked.send(Match, match=match, player=viewer)
        if not any(is_in for _receiver, is_in in answers):
            return ["", ""]
    return names_of(match)


def recorded_names(match: Match) -> list[str]:
    """For a record, which can go anywhere, and so has none of an event's nicknames."""
    if match.kept_until is not None:
        return list(match.seat_names)
    if match.seat_names or match.is_shared:
        return []
    return [words.player_name(one.name, one.bot) if one else "" for one in match.players]


def has_lost_player(match: Match) -> bool:
    """Whether someone who sat here has been removed."""
    return match.moved_at is not None and match.kept_until is None and not match.is_full


def reader_of(match: Match, player: Player | None) -> Seat | None:
    """The seat that is called "you". A shared device has two readers, so there it is neither."""
    return None if match.is_shared else match.seat_of(player)
