"""The log, in plain words."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from .. import words
from ..engine.cards import Card
from ..engine.steps import ENEMY, Step
from ..engine.view import Played, Report

SENTENCES = {
    "build": gettext_noop("Built %(card)s on %(target)s."),
    "draw": gettext_noop("Drew an extra card."),
    "end": gettext_noop("Ended the turn."),
    "move": gettext_noop("%(actor)s moved from %(ship)s to %(target)s."),
    "scout": gettext_noop("%(actor)s scouted, and drew a card."),
    "launch": gettext_noop("%(actor)s launched %(card)s on %(target)s."),
    "tow": gettext_noop("%(actor)s towed %(subject)s from %(source)s to %(target)s."),
    "push": gettext_noop("%(actor)s pushed %(subject)s from %(source)s to %(target)s."),
    "recharge": gettext_noop("%(actor)s recharged %(subject)s."),
    "drain": gettext_noop("%(actor)s drained %(subject)s."),
    "salvage": gettext_noop("%(actor)s salvaged %(subject)s from the discard pile."),
    "block": gettext_noop("%(actor)s was scrapped to block %(target)s on the facing grid."),
}


class Line(NamedTuple):
    number: int
    who: str
    is_near: bool  # played from the bottom of the screen
    text: str


def lines(
    log: Iterable[Played], cards: Mapping[str, Card], names: tuple[str, str], near: int
) -> list[Line]:
    return [
        Line(played.number + 1, names[played.seat], played.seat == near, sentence(played, cards))
        for played in log
    ]


def parts_of(step: Step, report: Report, cards: Mapping[str, Card]) -> dict[str, str]:
    """What a sentence about the step may name: its cells, its ships, and the `cards` that pay."""
    ids = report._asdict() | {"card": step.card}
    names = {key: words.ship_name(cards[card]) for key, card in ids.items() if card}
    paid = ", ".join(words.ship_name(cards[card]) for card in step.payment)
    return step._asdict() | names | {"cards": paid}


def sentence(played: Played, cards: Mapping[str, Card]) -> str:
    step = played.step
    ids = step.card, *played.report, *step.payment
    return _sentence(step, played.report, tuple(cards[one] for one in ids if one), get_language())


@lru_cache(maxsize=4096)  # a line is drawn again for each later step, and for each viewer
def _sentence(step: Step, report: Report, cards: tuple[Card, ...], language: str) -> str:
    parts = parts_of(step, report, {card.id: card for card in cards})
    said = [_(SENTENCES[step.verb]) % parts]
    if step.verb == "tow" and step.source == step.ship:
        said = [_("%(actor)s towed itself from %(source)s to %(target)s.") % parts]
    if step.side == ENEMY:
        said = [_("%(actor)s recharged %(subject)s, of the facing fleet.") % parts]
    if step.card and report.subject:
        said.append(_("%(subject)s was scrapped to make room.") % parts)
    if step.payment:
        said.append(_("Paid with %(cards)s.") % parts)
    return " ".join(said)
