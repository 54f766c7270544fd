"""What each kind of tactic asks, and what is said of an answer."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ..tactics.tactic import Kind, Moment, Tactic

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class KindWords(NamedTuple):
    name: "StrOrPromise"
    about: "StrOrPromise"  # in the list
    task: "StrOrPromise"  # the page's heading
    rule: "StrOrPromise"  # what counts as a solve
    solved: "StrOrPromise"


KINDS = {
    Kind.LEAD: KindWords(
        gettext_lazy("Take the lead"),
        gettext_lazy("You are level or behind in columns. Find the turn that puts you ahead."),
        gettext_lazy("Take the lead in this turn"),
        gettext_lazy(
            "Any legal turn that leaves you ahead in more columns than your opponent solves it. "
            "You never need to draw or scout."
        ),
        gettext_lazy("Solved: you take the lead"),
    ),
    Kind.HOLD: KindWords(
        pgettext_lazy("a kind of tactic", "Hold"),
        gettext_lazy("Several turns take the lead. Only one keeps it against every reply."),
        gettext_lazy("Take a lead that holds"),
        gettext_lazy(
            "You must still lead after your opponent’s best reply. They play only what is on the "
            "table: they move and use powers, and put down no card."
        ),
        gettext_lazy("Solved: your lead holds"),
    ),
    Kind.SETUP: KindWords(
        pgettext_lazy("a kind of tactic", "Set up"),
        gettext_lazy("No turn takes the lead yet. One makes sure of it for your next turn."),
        gettext_lazy("Set up a lead for next turn"),
        gettext_lazy(
            "After this turn, you must be able to take the lead whatever the reply. Your opponent "
            "plays only what is on the table. A card that you have yet to draw can pay, but you "
            "cannot count on building it."
        ),
        gettext_lazy("Solved: they could not stop it"),
    ),
    Kind.ENDING: KindWords(
        pgettext_lazy("a kind of tactic", "The ending"),
        gettext_lazy("The battle card is near. Hurry it, or hold five cards and wait."),
        gettext_lazy("Play for the best chance"),
        gettext_lazy(
            "Each card of the pile is as likely to be the battle card, and whoever leads when it "
            "comes wins. Your opponent may draw, move and use powers, but puts down no card. A "
            "drawn battle counts as half a win."
        ),
        gettext_lazy("Solved: that is your best chance"),
    ),
}


def result(tactic: Tactic, end: Moment) -> str:
    """The heading over a finished try."""
    assert end.verdict is not None
    if end.is_solved:
        return str(KINDS[tactic.kind].solved)
    if tactic.kind is Kind.ENDING:
        return _("There is a better chance")
    if tactic.kind is Kind.HOLD and end.verdict.reply:
        return _("That lead does not hold")
    if tactic.kind is Kind.SETUP and not end.verdict.is_right:
        return _("They can stop that") if end.verdict.reply else _("That sets up nothing")
    return _("That does not take the lead")


def reason(tactic: Tactic, end: Moment) -> str:
    """Why, where the board does not show it."""
    verdict = end.verdict
    assert verdict is not None
    if verdict.chance is not None:
        text = _("This turn wins %(chance)s of the time, and the best wins %(best)s.")
        if end.is_solved:
            text = _("This turn wins %(chance)s of the time.")
        return text % {"chance": _percent(verdict.chance), "best": _percent(tactic.best_chance)}
    if tactic.kind is Kind.HOLD and end.is_solved:
        return _("No reply on the table takes it back.")
    if tactic.kind is not Kind.SETUP or end.is_solved:
        return ""
    if verdict.is_right:
        return _("Your first turn was right. Look again for the second.")
    if verdict.reply:
        return _("After their reply, you cannot count on any way to the lead.")
    return _("Even if they leave the table as it is, you cannot count on any way to the lead.")


def _percent(chance: Fraction) -> str:
    return _("%(number)s%%") % {"number": round(100 * chance)}
