from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..builtin import standard_deck
from ..presenters import examples, words
from ..presenters.cards import faces


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    deck = standard_deck()
    context = {
        "hand": examples.showcase_hand(deck),
        "page": examples.example_table(deck),
        "forces": examples.example_forces(deck),
        "powers": words.POWERS,
    }
    return render(request, "cardgame/rules.html", context)


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    shown = faces(standard_deck()).values()
    groups = [
        (power, said, [face for face in shown if face.card.power is power])
        for power, said in words.POWERS.items()
    ]
    return render(request, "cardgame/gallery.html", {"groups": groups})
