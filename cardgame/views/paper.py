"""For a game with real cards: the deck to print, and the battle counter."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from crossfire_site.core.http import render_part
from crossfire_site.hosting.throttles import throttle

from ..pdf.deck import PAPERS, pdf_of
from ..presenters.cards import faces
from ..presenters.counter import FIREPOWERS, Counter, chip, columns
from ..presenters.names import display_names
from ..presenters.verdicts import verdict
from .rules import chosen_deck


@throttle("heavy", "GET")
@require_safe
def pdf(request: HttpRequest) -> HttpResponse:
    deck = chosen_deck(request)
    paper = request.GET.get("paper") or "a4"
    if paper not in PAPERS:
        return render(request, "cardgame/unknown_paper.html", status=400)
    disposition = content_disposition_header(False, f"armada-{deck.name}.pdf") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(pdf_of(deck, paper), content_type="application/pdf", headers=headers)


@require_safe
def counter(request: HttpRequest) -> HttpResponse:
    deck, query = chosen_deck(request), request.GET
    rules, cards = deck.equipment
    if "tie_break" in query:
        rules = replace(rules, tie_break=query["tie_break"] == "on")
    colours = dict(sorted({face.suit: face.card.colour for face in faces(cards).values()}.items()))
    entered = Counter(rules, colours)
    first_place = next(iter(entered.places))
    place = query.get("at") or first_place
    if "clear" not in query:
        entered.read(query.get("ships", ""))
    if "add" in query:
        entered.add(place, query["add"])
    if "remove" in query:
        entered.remove_last(place)
    table = entered.table()
    context = {
        "deck": deck,
        "counter": entered,
        "place": place if place in entered.places else first_place,
        "columns": columns(table, colours),
        "verdict": verdict(table, display_names(("", ""), None), None),
        "keys": [[chip(*look, n) for n in FIREPOWERS] for look in colours.items()],
    }
    status = 400 if entered.fault else 200
    return render_part(request, "cardgame/counter.html", "count", context, status)
