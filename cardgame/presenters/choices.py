"""All that the mover can point at, as a tree that is sent with the position.

The page's script walks it, so pointing needs no request and the browser needs no rules. A branch
lists what may be chosen next. A leaf is an aim: it says how many cards pay, never which.
"""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from ..engine.legal import cost
from ..engine.pointing import Draft, Path
from ..engine.steps import Step
from ..engine.view import Report, View
from . import controls
from .motion import motion
from .obstacles import obstacles, wrong_target
from .outlook import Forecaster

Node = dict[str, Any]


def choices(view: View, paths: dict[Path, Step]) -> Node:
    start = Draft(view, paths)
    return {
        "tree": _branch(start, Forecaster(view)),
        "obstacles": obstacles(start),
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
        "wrong": wrong_target(draft) if depth else "",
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
