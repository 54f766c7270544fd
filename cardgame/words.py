"""What visitors read for the engine's terms."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from .engine.cards import Card, Power
from .engine.errors import IllegalStep, MalformedStep, Why
from .engine.table import Seat

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class PowerWords(NamedTuple):
    name: "StrOrPromise"
    brief: "StrOrPromise"  # fits on a card
    effect: "StrOrPromise"
    ruling: "StrOrPromise"


POWERS = {
    Power.SCOUT: PowerWords(
        _("Scout"),
        _("Draw a card"),
        _("Draw a card."),
        _("This can take a hand past five cards."),
    ),
    Power.LAUNCH: PowerWords(
        _("Launch"),
        _("Build a ship"),
        _("Build a ship from your hand, paying its cost."),
        _("It may scrap the launching ship. The new ship can be this turn’s second ship."),
    ),
    Power.TOW: PowerWords(
        _("Tow"),
        _("Move one of your ships"),
        _("Move one of your ships one cell, by its own lights."),
        _("The towed ship takes no marker, so a spent one can be towed. A ship may tow itself."),
    ),
    Power.PUSH: PowerWords(
        _("Push"),
        _("Move an enemy ship"),
        _("Move an enemy ship one cell, by its own lights."),
        _("It stays on its own grid, and takes no marker."),
    ),
    Power.RECHARGE: PowerWords(
        _("Recharge"),
        _("Take a marker off a ship"),
        _("Return a marker to the supply from another ship, yours or the enemy’s."),
        _("A ship cannot recharge itself."),
    ),
    Power.DRAIN: PowerWords(
        _("Drain"),
        _("Put a marker on an enemy"),
        _("Put a marker on an enemy ship in this ship’s column."),
        _("The target must have room for it, and the supply must hold two markers."),
    ),
    Power.SALVAGE: PowerWords(
        _("Salvage"),
        _("Take the top discard"),
        _("Take the top card of the discard pile into your hand."),
        _("This too can take a hand past five cards."),
    ),
    Power.BLOCK: PowerWords(
        _("Block"),
        _("Scrap to close a cell"),
        _("Scrap this ship, and block an enemy cell that is not an exit."),
        _("The cell must be free. A blank card covers it for good, so you can block three times."),
    ),
}

POWER_QUESTIONS = {
    Power.LAUNCH: _("Choose the ship to launch from your hand."),
    Power.TOW: _("Choose which of your ships to tow."),
    Power.PUSH: _("Choose the enemy ship to push."),
    Power.RECHARGE: _("Choose the ship to take a marker off."),
    Power.DRAIN: _("Choose the enemy ship to drain."),
    Power.BLOCK: _("Choose the enemy cell to block. %(ship)s will be scrapped."),
}
"""For each power that has a target."""

POWER_NEEDS = {
    Power.SCOUT: _("Scout needs a card in the pile."),
    Power.LAUNCH: _("Launch needs a card that you can pay for."),
    Power.TOW: _("Tow needs a ship of yours that can move."),
    Power.PUSH: _("Push needs an enemy ship that can move."),
    Power.RECHARGE: _("Recharge needs another ship with a marker."),
    Power.DRAIN: _("Drain needs an enemy in this column with energy, and two markers."),
    Power.SALVAGE: _("Salvage needs a discarded card."),
    Power.BLOCK: _("Block needs a blank card, and a free enemy cell that is no exit."),
}

COLOURS = {
    "amber": _("amber"),
    "teal": _("teal"),
    "violet": _("violet"),
    "ivory": _("ivory"),
    "red": _("red"),
    "green": _("green"),
    "blue": _("blue"),
    "pink": _("pink"),
}

RULES = {
    "columns": _("Columns"),
    "rows": _("Rows"),
    "exits": _("Exits"),
    "opening_hand": _("Opening hand"),
    "hand_limit": _("Hand limit"),
    "markers": _("Markers"),
    "blanks": _("Blank cards each"),
    "stall_turns": _("Turns with no draw before the battle"),
    "tie_break": _("Tie-break"),
}

SEATS = {Seat.SOUTH: pgettext_lazy("seat", "South"), Seat.NORTH: pgettext_lazy("seat", "North")}

BOTS = {
    "cadet": (_("Cadet"), _("Plays by rule of thumb.")),
    "ensign": (_("Ensign"), _("Now and then spots something better.")),
    "lieutenant": (_("Lieutenant"), _("Builds well, but often forgets the powers.")),
    "captain": (_("Captain"), _("Sees most steps, but no combinations.")),
    "commodore": (_("Commodore"), _("Plans whole turns.")),
    "admiral": (_("Admiral"), _("Plans whole turns, and thinks about your reply.")),
}


TIME_CONTROLS = {
    "": _("Untimed"),
    "5+10": _("5 minutes + 10 seconds a turn"),
    "10+20": _("10 minutes + 20 seconds a turn"),
    "1d": _("1 day a turn"),
    "3d": _("3 days a turn"),
}

PHRASES = {
    "luck": _("Good luck!"),
    "nice": _("Well played."),
    "oops": _("Oops."),
    "moment": _("One moment."),
    "thanks": _("Thanks for the game."),
}
DECLINED = "declined"
REMARKS = PHRASES | {DECLINED: _("Declined the offer.")}

STOPS = {
    "resigned": _("by resignation"),
    "agreed": _("by agreement"),
    "flag": _("on time"),
    "claimed": _("by absence"),
    "settled": _("by the organiser’s decision"),
}
ON_TIE_BREAK = _("on the tie-break")


WAYS = (
    *(_("up"), _("up right"), _("right"), _("down right")),
    *(_("down"), _("down left"), _("left"), _("up left")),
)
"""On the viewer's screen, clockwise."""


def ship_name(card: Card) -> str:
    """The standard deck's names are translated."""
    return pgettext("card", card.name)


def player_name(member: str, bot: str | None) -> str:
    """Empty for a guest. No member's name has brackets, so none can pass for a bot."""
    return gettext("%(level)s (bot)") % {"level": BOTS[bot][0]} if bot else member


OBJECTIONS = {
    Why.GAME_OVER: _("The match is over."),
    Why.ACTIVATING: _("You have spent a marker, so you can only go on activating or end the turn."),
    Why.NOTHING_TO_END: _("There is no pass: build, activate a ship or draw."),
    Why.HAND_FULL: _("Your hand is full, so you cannot draw."),
    Why.NOT_IN_HAND: _("That card is not in your hand."),
    Why.NOT_AN_EXIT: _("A ship is built on an exit, in front of a shipyard."),
    Why.WRONG_PAYMENT: _("Pay with as many other cards from your hand as the ship costs."),
    Why.NO_SHIP: _("You have no ship on that cell."),
    Why.SHIP_SPENT: _("That ship has no energy left."),
    Why.NO_MARKERS: _("The supply has no marker left."),
    Why.ONE_SHIP_ONLY: _("After two markers on one ship, only that ship can take a third."),
    Why.WRONG_POWER: _("That ship does not have that power."),
    Why.BAD_TARGET: _("That move or power has no effect there, or cannot reach it."),
}


def objection(error: MalformedStep | IllegalStep) -> str:
    if isinstance(error, MalformedStep):
        return gettext("That is not a step: its verb or its number of words is wrong.")
    return str(OBJECTIONS[error.why])
