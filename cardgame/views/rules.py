from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ..builtin import standard_deck
from ..models import Deck, Match
from ..presenters import examples, words
from ..presenters.cards import faces, house_rules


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


@require_safe
def gallery(request: HttpRequest, code: str = "") -> HttpResponse:
    """The standard deck, or a match's own."""
    match = get_object_or_404(Match, code=code) if code else None
    rules, cards = (match or get_object_or_404(Deck, name=Deck.STANDARD)).equipment
    shown = faces(cards).values()
    context = {
        "groups": [
            (power, said, [face for face in shown if face.card.power is power])
            for power, said in words.POWERS.items()
        ],
        "house_rules": house_rules(rules),
        "deck_name": match and match.deck_name,
        "url": match and match.get_absolute_url(),
    }
    return render(request, "cardgame/gallery.html", context)
