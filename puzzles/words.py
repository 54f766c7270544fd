"""What visitors read for the engine's terms."""

from datetime import date, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from .engine.cells import Piece, Side
from .engine.challenge import Level, Mode
from .engine.notation import USUAL_RANGE

MODES = {
    Mode.PEACE: _("Peace"),
    Mode.PIRATES: _("Pirates win"),
    Mode.NAVY: _("Navy wins"),
    Mode.WAR: _("Total war"),
}

GOALS = {
    Mode.PEACE: _("No ship may be hit."),
    Mode.PIRATES: _("Every navy ship must be hit, and no pirate."),
    Mode.NAVY: _("Every pirate must be hit, and no navy ship."),
    Mode.WAR: _("Every ship must be hit."),
}

LEVELS = {
    Level.STARTER: _("Starter"),
    Level.JUNIOR: _("Junior"),
    Level.EXPERT: _("Expert"),
    Level.MASTER: _("Master"),
    Level.WIZARD: _("Wizard"),
}

PIECES = {
    Piece.NAVY_NORTH_SOUTH: _("navy ship lying north–south"),
    Piece.NAVY_EAST_WEST: _("navy ship lying east–west"),
    Piece.PIRATE_NORTH_SOUTH: _("pirate lying north–south"),
    Piece.PIRATE_EAST_WEST: _("pirate lying east–west"),
    Piece.HIGH_ROCK: _("high rock"),
    Piece.LOW_ROCK: _("low rock"),
    Piece.WATER: _("water"),
}

FAULTS: dict[tuple[str, Side | None], object] = {
    ("missed", Side.NAVY): _("The anchor on %(cell)s needs a navy ship."),
    ("missed", Side.PIRATE): _("The skull on %(cell)s needs a pirate ship."),
    ("hit", Side.NAVY): _(
        "The navy ship on %(cell)s must stay safe, but is hit from %(shooters)s."
    ),
    ("hit", Side.PIRATE): _("The pirate on %(cell)s must stay safe, but is hit from %(shooters)s."),
    ("spared", Side.NAVY): _(
        "The navy ship on %(cell)s must be hit, but no pirate’s shot reaches it."
    ),
    ("spared", Side.PIRATE): _("The pirate on %(cell)s must be hit, but no navy shot reaches it."),
}


def daily(day: date) -> str:
    shown = date_format(day, pgettext("a short date, in Django’s letters", "j M Y"))
    return gettext("Daily, %(day)s") % {"day": shown}


def odd_range(cells: int) -> str:
    """The range of a tile set's shots, if it is not the one in the rules."""
    if cells == USUAL_RANGE:
        return ""
    text = ngettext("Shots fly %(count)s cell here.", "Shots fly %(count)s cells here.", cells)
    return text % {"count": cells}


def clock(duration: timedelta | None) -> str:
    """As 4:05, or 1:04:05."""
    if duration is None:
        return "–"
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
