"""All that the mover can point at, as a tree that is sent with the position.

The page's script walks it, so pointing needs no request and the browser needs no rules. A branch
lists what may be chosen next. A leaf is an aim: it says how many cards pay, never which.
"""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..engine.cards import Card
from ..engine.errors import Why
from ..engine.legal import cost, why_idle
from ..engine.pointing import POWER, Draft, Path, card_name, cell_name
from ..engine.steps import Step
from ..engine.view import Report, View
from . import controls
from .motion import motion
from .outlook import Forecaster

Node = dict[str, Any]


def choices(view: View, paths: dict[Path, Step]) -> Node:
    start = Draft(view, paths)
    return {
        "tree": _branch(start, Forecaster(view)),
        "obstacles": _obstacles(start),
        "labels": {
            "confirm": _("Confirm"),
            "cancel": _("Cancel"),
            "payment": _("Payment"),
            "scrapped": _("Scrapped"),
            "paid": _("It is paid for. Confirm, or choose a payment to take it back."),
        },
    }


def _branch(draft: Draft, forecaster: Forecaster) -> Node:
    depth = len(draft.chosen)
    onward: dict[str, dict[Path, Step]] = defaultdict(dict)
    for path, aim in draft.paths.items():
        onward[path[depth]][path] = aim
    children = {}
    for name, paths in onward.items():
        chosen = (*draft.chosen, name)
        if chosen in paths:
            children[name] = _leaf(draft.view, paths[chosen], forecaster)
        else:
            children[name] = _branch(Draft(draft.view, paths, chosen), forecaster)
    return {
        "question": controls.question(draft),
        "buttons": controls.labels(draft),
        "wrong": _wrong_target(draft) if depth else "",
        "next": children,
    }


def _leaf(view: View, aim: Step, forecaster: Forecaster) -> Node:
    table = view.table
    price = cost(table, aim)
    leaf = {
        "step": str(aim),
        "cost": price,
        "motion": motion(aim, Report.of(table, aim), table.mover, table.mover),
        "outlook": forecaster.outlook(aim),
    }
    if controls.needs_confirming(table, aim):
        owing = range(price + 1)
        leaf["questions"] = [controls.payment_question(table, aim, owed) for owed in owing]
    return leaf


def _obstacles(draft: Draft) -> dict[str, str]:
    """By name, for each card and ship with which no step starts. The draft is empty."""
    view = draft.view
    table = view.table
    found = {}
    for card in view.hand:
        if card_name(card) not in draft.choices:
            found[card_name(card)] = _why_not_built(view, table.cards[card])
    for cell in table.fleets[table.mover]:
        if cell_name(cell) not in draft.choices:
            found[cell_name(cell)] = _why_idle(view, cell)
    enemies = (cell_name(cell, on_enemy_grid=True) for cell in table.fleets[table.mover.other])
    reason = _("That is an enemy ship. Only a power, such as Push, can reach it.")
    return found | dict.fromkeys(enemies, reason)


def _why_not_built(view: View, card: Card) -> str:
    if view.table.turn_markers:
        return str(words.OBJECTIONS[Why.ACTIVATING])
    text = ngettext(
        "%(ship)s costs %(cost)s other card, and you have none to pay with.",
        "%(ship)s costs %(cost)s other cards, and you have %(spare)s to pay with.",
        card.cost,
    )
    return text % {"ship": words.ship_name(card), "cost": card.cost, "spare": len(view.hand) - 1}


def _why_idle(view: View, cell: str) -> str:
    if why := why_idle(view.table, cell):
        return str(words.OBJECTIONS[why])
    card = view.table.fleets[view.table.mover][cell].card
    stuck = _("%(ship)s has no free cell to move to.") % {"ship": words.ship_name(card)}
    return f"{stuck} {words.POWER_NEEDS[card.power]}"


def _wrong_target(draft: Draft) -> str:
    """For something that is not among the choices, once a step is begun and until it is aimed."""
    if draft.chosen[-1].startswith("card:"):
        return str(words.OBJECTIONS[Why.NOT_AN_EXIT])
    if draft.chosen[-1] == POWER:
        return str(words.POWER_NEEDS[draft.actor.card.power])
    return _("A ship moves one cell, along one of its arrows, onto a free cell.")
