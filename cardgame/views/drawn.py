"""In pass-and-play, a turn that ends with a draw shows that card on the very next page alone.

So a reload or a second tab tells the next player nothing.
"""

from django.http import HttpRequest

from ..models import Match
from ..selectors.drawn import card_just_drawn

KEY = "drawn"


def note_step(request: HttpRequest, match: Match) -> None:
    if card_just_drawn(match):
        request.session[KEY] = [match.code, match.number]


def take_drawn_card(request: HttpRequest, match: Match) -> str | None:
    if match.is_covered and request.session.pop(KEY, None) == [match.code, match.number]:
        return card_just_drawn(match)
    return None
