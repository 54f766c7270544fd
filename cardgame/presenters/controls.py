"""What the mover can point at next, what the page asks of them, and the markers left to spend."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..engine.cards import Power
from ..engine.legal import cost
from ..engine.play import MARKERS_A_TURN
from ..engine.pointing import POWER, Draft
from ..engine.steps import Step
from ..engine.table import Table
from .cards import Face


class Control(NamedTuple):
    """What pressing something does: it sends a step, or it changes the draft."""

    look: str  # "ready" to start a step, "lit" as a next choice, "chosen", or "" to start afresh
    step: str = ""
    draft: str = ""


class Button(NamedTuple):
    id: str
    label: str
    control: Control


class Prompt(NamedTuple):
    text: str
    buttons: list[Button]


def control(draft: Draft, name: str) -> Control | None:
    chosen = draft.chosen
    if name in draft.choices:
        after = draft.then(name)
        look = "lit" if chosen else "ready"
        if after.step and not needs_confirming(draft.view.table, after.step):
            return Control(look, step=str(after.step))
        return Control(look, draft=" ".join(after.chosen))
    if name in chosen:
        index = len(chosen) - 1 - chosen[::-1].index(name)
        is_payment = draft.aim is not None and index >= len(chosen) - len(draft.aim.payment)
        kept = chosen[:index] + (chosen[index + 1 :] if is_payment else ())
        return Control("chosen", draft=" ".join(kept))
    if len(chosen) == 1 and any(path[0] == name and path[1:] for path in draft.paths):
        return Control("", draft=name)
    return None


def needs_confirming(table: Table, aim: Step) -> bool:
    """Whether it is a build that pays or scraps."""
    return bool(cost(table, aim) or table.built_over(aim))


def scrap_warning(table: Table, aim: Step) -> str:
    """Empty, unless it is a build over a ship."""
    scrapped = table.built_over(aim)
    if scrapped is None:
        return ""
    return _("%(ship)s will be scrapped.") % {"ship": words.ship_name(scrapped.card)}


def labels(draft: Draft) -> dict[str, str]:
    """Of the choices that are buttons, by name."""
    found = {}
    if "draw" in draft.choices:
        found["draw"] = _("Draw a card")
    if "end" in draft.choices:
        found["end"] = _("End turn")
    if POWER in draft.choices:
        found[POWER] = _("Use %(power)s") % {"power": words.POWERS[draft.actor.card.power].name}
    return found


def prompt(draft: Draft) -> Prompt:
    buttons = [
        Button(name, label, pressed)
        for name, label in labels(draft).items()
        if (pressed := control(draft, name))
    ]
    if draft.step:
        buttons.append(Button("confirm", _("Confirm"), Control("lit", step=str(draft.step))))
    if draft.chosen:
        buttons.append(Button("cancel", _("Cancel"), Control("")))
    return Prompt(question(draft), buttons)


def question(draft: Draft) -> str:
    if not draft.chosen:
        return _opening_question(draft)
    if draft.aim:
        return payment_question(draft.view.table, draft.aim, draft.owed)
    kind, _colon, card_id = draft.chosen[-1].partition(":")
    if kind == "card":
        card = draft.view.table.cards[card_id]
        return _("Choose an exit for %(ship)s.") % {"ship": words.ship_name(card)}
    card = draft.actor.card
    if len(draft.chosen) == 1:
        return _ship_question(draft, words.ship_name(card), card.power)
    if len(draft.chosen) > 2:
        return _("Choose the cell that it moves to.")
    return str(words.POWER_QUESTIONS[card.power]) % {"ship": words.ship_name(card)}


def _opening_question(draft: Draft) -> str:
    spent = len(draft.view.table.turn_markers)
    kinds = {name.partition(":")[0] for name in draft.choices}
    if spent and "own" not in kinds:
        return _("No ship can take another marker. End your turn.")
    if spent == 1:
        return _("One marker spent. Go on with that ship or another, or stop.")
    if spent:
        return _("Two markers spent. That ship may take a third.")
    if kinds >= {"card", "own"}:
        return _("Choose a card to build, or a ship to activate.")
    if "card" in kinds:
        return _("Choose a card to build.")
    return _("Choose a ship to activate.") if "own" in kinds else _("You can only draw.")


def _ship_question(draft: Draft, name: str, power: Power) -> str:
    if POWER not in draft.choices:
        text = _("Choose where %(ship)s moves. %(needs)s")
    elif len(draft.choices) == 1:
        text = _("%(ship)s cannot move. %(power)s: %(effect)s.")
    else:
        text = _("Move %(ship)s, or use %(power)s (%(effect)s).")
    said = words.POWERS[power]
    effect, needs = str(said.brief).lower(), words.POWER_NEEDS[power]
    return text % {"ship": name, "power": said.name, "effect": effect, "needs": needs}


def payment_question(table: Table, aim: Step, owed: int) -> str:
    if not aim.card:
        return _("Play this step?")
    parts = {
        "ship": words.ship_name(table.cards[aim.card]),
        "cell": aim.target,
        "count": owed,
    }
    if owed:
        said = [
            ngettext(
                "To pay for %(ship)s, choose %(count)s card to discard.",
                "To pay for %(ship)s, choose %(count)s cards to discard.",
                owed,
            )
            % parts
        ]
    else:
        said = [_("Build %(ship)s on %(cell)s?") % parts]
    if owed == 1 and cost(table, aim) > 1:
        said.append(_("It will top the discard pile."))
    if warning := scrap_warning(table, aim):
        said.append(warning)
    return " ".join(said)


class Socket(NamedTuple):
    """A little ship, with a place for each marker that it would take."""

    suit: int | None  # once it is known which ship
    filled: tuple[bool, ...]


class Plan(NamedTuple):
    ships: tuple[Socket, ...]
    is_open: bool


class TurnMarkers(NamedTuple):
    unspent: tuple[bool, ...]
    plans: tuple[Plan, Plan]


def turn_markers(table: Table, faces: Mapping[str, Face]) -> TurnMarkers:
    """A second ship ends the turn, so those spent so far lie on one."""
    spent = len(table.turn_markers)
    suit = faces[table.turn_markers[0]].suit if spent else None
    left = min(MARKERS_A_TURN - spent, table.supply)
    places = range(MARKERS_A_TURN)
    on_one = Socket(suit, tuple(place < spent for place in places))
    on_two = Socket(suit, (spent > 0,)), Socket(None, (False,))
    plans = Plan((on_one,), is_open=True), Plan(on_two, is_open=spent < len(on_two))
    return TurnMarkers(tuple(place < left for place in places), plans)
