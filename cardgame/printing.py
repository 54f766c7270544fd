"""A deck's PDF, which is drawn outside the web process."""

from functools import lru_cache

from django.utils.translation import get_language

from crossfire_site.core.fonts import missing_font_notice
from crossfire_site.hosting.side_processes import SideProcess

from .engine.cards import Card, Rules
from .models import Deck
from .presenters.printing import deck_pdf

_drawing = SideProcess()


def pdf_of(deck: Deck, paper: str = "a4") -> bytes:
    return _drawing.run(_kept_pdf, deck.name, *deck.equipment, paper, get_language())


def font_notice_for(deck: Deck) -> str:
    """Empty if its PDF can show all that its author wrote."""
    _rules, cards = deck.equipment
    written = (text for card in cards for text in (card.name, card.colour))
    return missing_font_notice(deck.name, *written)


@lru_cache(maxsize=8)
def _kept_pdf(name: str, rules: Rules, cards: tuple[Card, ...], paper: str, language: str) -> bytes:
    """Kept in the side process, so that of a crowd that asks at once, only the first waits."""
    return deck_pdf(name, rules, cards, paper)
