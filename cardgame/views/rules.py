from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from .. import words
from ..builtin import standard_deck
from ..models import Deck, Match
from ..pdf.deck import font_notice_for
from ..presenters import examples
from ..presenters.cards import faces, house_rules
from ..selectors.matches import published_decks


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    deck = standard_deck()
    context = {
        "hand": examples.example_hand(deck),
        "page": examples.example_table(deck),
        "forces": examples.example_forces(deck),
        "powers": words.POWERS.items(),
    }
    return render(request, "cardgame/rules.html", context)


def chosen_deck(request: HttpRequest) -> Deck:
    """The published deck that `?deck=` names, or else the standard one."""
    name = request.GET.get("deck", "").replace("\0", "") or Deck.STANDARD
    decks = Deck.objects.all() if name == Deck.STANDARD else published_decks()
    return get_object_or_404(decks, name=name)


def _deck_on_paper(match: Match) -> Deck | None:
    """The match's deck, if it is still published with the same cards."""
    deck = published_decks().filter(name=match.deck_name or Deck.STANDARD).first()
    return deck if deck and deck.cards == match.cards else None


@require_safe
def gallery(request: HttpRequest, code: str = "") -> HttpResponse:
    """A published deck, or a match's own."""
    match = get_object_or_404(Match, code=code) if code else None
    deck: Deck | None
    if match:
        deck, name, published = _deck_on_paper(match), match.deck_name, []
        rules, cards = match.equipment
    else:
        deck = chosen_deck(request)
        name = "" if deck.name == Deck.STANDARD else deck.name
        published = list(published_decks().values_list("name", flat=True))
        rules, cards = deck.equipment
    shown = faces(cards).values()
    context = {
        "groups": [
            (power, said, [face for face in shown if face.card.power is power])
            for power, said in words.POWERS.items()
        ],
        "house_rules": house_rules(rules),
        "deck_name": name,
        "deck": deck,
        "font_notice": deck and font_notice_for(deck),
        "published": published,
        "url": match and match.get_absolute_url(),
    }
    return render(request, "cardgame/gallery.html", context)
