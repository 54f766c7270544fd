"""A match as a line in the lobby's lists, or in a profile's."""

from crossfire_site.accounts.models import Player

from .. import words
from ..engine.offers import OfferKind
from ..models import Match
from .names import has_lost_player, names_of

LISTED = (
    "status",
    "to_move",
    "result",
    "is_rated",
    "is_public",
    "is_helped",
    "is_retry",
    "is_lesson",
    "is_shared",
    "has_tie_break",
)


def entry(match: Match, player: Player | None) -> dict[str, object]:
    """What a list may show of a match."""
    seat = match.seat_of(player)
    names = names_of(match)
    return {
        "url": match.get_absolute_url(),
        "seat": None if seat is None else seat.word,
        "names": names,
        "opponent": "".join(names) if seat is None else names[seat.other],
        "offers_rematch": seat is not None and match.offers.is_open_to(seat, OfferKind.REMATCH),
        "has_lost_player": has_lost_player(match),
        "date": match.ended_at or match.updated_at,
        "deck": match.deck_name,
        "how": words.ON_TIE_BREAK if match.is_tie_broken else words.STOPS.get(match.stop),
        "time": words.TIME_CONTROLS[match.time_control],
        **{name: getattr(match, name) for name in LISTED},
    }
