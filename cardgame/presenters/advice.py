"""The admiral's advice, as steps to take."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.lines import columns, standing
from ..bots.planning import typical
from ..engine.pointing import card_name, cell_name
from ..engine.steps import ENEMY, Step
from ..engine.view import Played, View, play_logged
from .log import parts_of

ORDERS = {
    "build": gettext_noop("Build %(card)s on %(target)s."),
    "draw": gettext_noop("Draw an extra card."),
    "end": gettext_noop("End the turn."),
    "move": gettext_noop("Move %(actor)s from %(ship)s to %(target)s."),
    "scout": gettext_noop("Scout with %(actor)s, then ask again."),
    "launch": gettext_noop("With %(actor)s, launch %(card)s on %(target)s."),
    "tow": gettext_noop("With %(actor)s, tow %(subject)s from %(source)s to %(target)s."),
    "push": gettext_noop("With %(actor)s, push %(subject)s from %(source)s to %(target)s."),
    "recharge": gettext_noop("With %(actor)s, recharge %(subject)s."),
    "drain": gettext_noop("With %(actor)s, drain %(subject)s."),
    "salvage": gettext_noop("With %(actor)s, salvage %(subject)s."),
    "block": gettext_noop("Scrap %(actor)s to block %(target)s on the facing grid."),
}


class Advice(NamedTuple):
    step: str  # the first, in notation
    orders: list[str]
    gain: str  # what it does to the columns


def advice(view: View, texts: Sequence[str]) -> Advice:
    """It is worked out on a guess of the hidden cards, which none of its steps depends on."""
    seat, guess = view.table.mover, typical(view)
    orders = [_order(play_logged(guess, Step.parse(text)), view) for text in texts]
    before, after = columns(view.table, seat), columns(guess.table, seat)
    gains = [
        gain(column, *strengths)
        for column, strengths in after.items()
        if standing(strengths) > standing(before[column])
    ]
    return Advice(texts[0], orders, " ".join(gains))


def marked(texts: Sequence[str]) -> set[str]:
    """The squares and the cards in hand that the steps use, by their names on the table."""
    names = set()
    for step in map(Step.parse, texts):
        aimed = filter(None, (step.source, step.target))
        names |= {cell_name(cell, step.on_enemy_grid) for cell in aimed}
        if step.ship:
            names.add(cell_name(step.ship, False))
        if step.card:
            names.add(card_name(step.card))
    return names


def _order(played: Played, view: View) -> str:
    step, report = played.step, played.report
    parts = parts_of(step, report, view.table.cards)
    said = [_(ORDERS[step.verb]) % parts]
    if step.side == ENEMY:
        said = [_("With %(actor)s, recharge %(subject)s, of the facing fleet.") % parts]
    if step.card and report.subject:
        said.append(_("That scraps %(subject)s.") % parts)
    if step.payment:
        said.append(_("Pay with %(cards)s.") % parts)
    return " ".join(said)


def gain(column: str, ours: int, theirs: int) -> str:
    text = _("That takes column %(column)s, %(ours)s to %(theirs)s.")
    if ours == theirs:
        text = _("That levels column %(column)s, %(ours)s to %(theirs)s.")
    return text % {"column": column, "ours": ours, "theirs": theirs}
