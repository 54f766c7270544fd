"""A match as a line in the lobby's lists, in a profile's, or in `lobby.json`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.timesince import timeuntil

from crossfire_site.accounts.models import Player

from .. import words
from ..engine.table import Seat
from ..models import Deck, Match
from ..selectors.calls import PUT_ASIDE
from ..selectors.clocks import is_in_sight
from .aborts import why_aborted
from .names import display_names, has_lost_player, names_of, reader_of

LISTED = (
    "status",
    "to_move",
    "result",
    "is_rated",
    "is_public",
    "is_helped",
    "is_retry",
    "is_lesson",
    "is_practice",
    "is_shared",
    "is_withdrawn",
    "has_tie_break",
)
MAX_UNFOLDED = 3
"""Of the finished matches."""

Entry = dict[str, Any]


def entry(match: Match, player: Player | None) -> Entry:
    """What a list may show of a match."""
    seat, reader = match.seat_of(player), reader_of(match, player)
    names, offer = names_of(match), match.offers.standing
    is_waiting = match.status == Match.Status.WAITING
    return {
        "url": match.get_absolute_url(),
        "seat": None if seat is None else seat.word,
        "names": names,
        "opponent": "".join(names) if seat is None else names[seat.other],
        "offer": offer.kind if offer and offer.by.other is seat else "",
        "is_hidden": is_waiting and seat is not None and not is_in_sight(match, seat),
        "is_called": _is_called(match, seat),
        "has_lost_player": has_lost_player(match),
        "date": match.ended_at or match.updated_at,
        "time_left": _time_left(match) if match.is_of_days and match.mover_is(seat) else "",
        "deck": match.deck_name,
        "how": words.ON_TIE_BREAK if match.is_tie_broken else words.STOPS.get(match.stop),
        "why_aborted": why_aborted(match, display_names(names, reader), reader),
        "time": words.TIME_CONTROLS[match.time_control],
        **{name: getattr(match, name) for name in LISTED},
    }


def _time_left(match: Match) -> str:
    assert match.deadline
    return timeuntil(match.deadline, timezone.now())


class OwnLists(NamedTuple):
    pressing: list[Entry]  # those that wait for the player, and their open seats
    others: list[Entry]
    earlier: list[Entry]


def own_lists(matches: Iterable[Match], player: Player | None) -> OwnLists:
    """The matches come latest first."""
    pressing, going, over = [], [], []
    for match in matches:
        if _is_pressing(match, player):
            pressing.append(match)
        elif match.status != Match.Status.OVER:
            going.append(match)
        else:
            over.append(match)
    pressing.sort(key=_urgency)
    lists = pressing, going + over[:MAX_UNFOLDED], over[MAX_UNFOLDED:]
    return OwnLists(*([entry(match, player) for match in one] for one in lists))


def _urgency(match: Match) -> tuple[object, ...]:
    return not match.is_clock_held, match.deadline is None, match.deadline, match.has_bot


def _is_called(match: Match, seat: Seat | None) -> bool:
    return seat is not None and match.is_live and match.waits_for(seat)


def _is_pressing(match: Match, player: Player | None) -> bool:
    seat, offer = match.seat_of(player), match.offers.standing
    is_recent = timezone.now() - match.updated_at < PUT_ASIDE
    if match.is_shared:
        return False
    if match.status == Match.Status.WAITING:
        return is_recent
    if _is_called(match, seat):
        return True
    if offer and offer.by.other is seat:
        return is_recent or match.status == Match.Status.PLAYING
    return match.mover_is(seat) and (is_recent or not match.has_bot)


def seat_json(match: Match) -> dict[str, object]:
    return {
        "match": match.get_absolute_url(),
        "time": match.time_control,
        "rated": match.is_rated,
        "deck": match.deck_name or Deck.STANDARD,
        "tie_break": match.has_tie_break,
    }


def own_json(match: Match, player: Player | None) -> dict[str, object]:
    """The keys that `view.json` has too mean the same here."""
    seat, offer = match.seat_of(player), match.offers.standing
    assert seat is not None
    return seat_json(match) | {
        "status": match.status,
        "seat": seat.word,
        "to_move": match.to_move or None,
        "result": match.result or None,
        "stop": match.stop or None,
        "offer": offer and {"by": offer.by.word, "of": offer.kind},
    }
