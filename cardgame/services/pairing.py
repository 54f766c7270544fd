from typing import Any

from django.db import transaction

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.live.services import bump

from ..models import LOBBY, Match
from ..selectors import open_seats
from .matches import create_match, join, new_match


@transaction.atomic
def pair(
    *,
    player: Player,
    time_control: str,
    is_rated: bool,
    deck_name: str,
    tie_break: bool | None = None,
) -> Match:
    """Take the oldest open seat on these terms, or else open one."""
    bump(topic=LOBBY)  # its row makes two who ask at once take turns, so that they meet
    terms: dict[str, Any] = {
        "time_control": time_control,
        "is_rated": is_rated,
        "deck_name": deck_name,
    }
    if tie_break is None:
        tie_break = new_match(deck_name, None).has_tie_break
    seats = [match for match in open_seats().filter(**terms) if match.has_tie_break == tie_break]
    for match in seats:
        if match.seat_of(player) is None:
            try:
                return join(code=match.code, player=player)
            except Refusal:
                continue  # someone has just taken it
    own = (match for match in seats if match.seat_of(player) is not None)
    return next(own, None) or create_match(
        host=player, is_public=True, tie_break=tie_break, **terms
    )
