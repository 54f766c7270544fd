"""How a match ended, in words for one reader."""

from django.utils.translation import gettext as _

from ..engine import battle
from ..engine.table import Seat, Table
from ..models import Match


def ending(match: Match, table: Table, names: tuple[str, str], reader: Seat | None) -> str:
    if match.stop:
        return stopped(match.stop, match.result, names, reader)
    return verdict(table, names, reader)


def verdict(table: Table, names: tuple[str, str], reader: Seat | None) -> str:
    """Of the battle."""
    winner, figures = battle.leader(table), battle.score(table)
    if winner is None:
        text = _("A draw, %(most)s–%(fewest)s")
    elif battle.is_tie_broken(table):
        figures = battle.totals(table)
        text = _("%(name)s wins on the tie-break, %(most)s to %(fewest)s")
        if winner is reader:
            text = _("You win on the tie-break, %(most)s to %(fewest)s")
    elif winner is reader:
        text = _("You win, %(most)s–%(fewest)s")
    else:
        text = _("%(name)s wins, %(most)s–%(fewest)s")
    name = "" if winner is None else names[winner]
    return text % {"name": name, "most": max(figures), "fewest": min(figures)}


def stopped(how: str, result: str, names: tuple[str, str], reader: Seat | None) -> str:
    """How a match ended without a battle."""
    if how == "settled":
        return _settled(result, names, reader)
    if result in ("", "draw"):
        return _("A draw, by agreement") if result else _("The match ended with no result")
    loser = Seat[result.upper()].other
    if how == "unstated":
        return _("%(name)s won") % {"name": names[loser.other]}
    own, others = {
        "resigned": (_("You resigned"), _("%(name)s resigned")),
        "flag": (_("You ran out of time"), _("%(name)s ran out of time")),
        "claimed": (_("You left, and lost"), _("%(name)s left")),
    }[how]
    if loser is reader:
        return own
    said = others % {"name": names[loser]}
    return said if reader is None else _("%(cause)s, so you win") % {"cause": said}


def _settled(result: str, names: tuple[str, str], reader: Seat | None) -> str:
    if result in ("", "draw"):
        return _("Settled as a draw") if result else _("Settled with no winner")
    if Seat[result.upper()] is reader:
        return _("Settled in your favour")
    return _("Settled. The winner: %(name)s") % {"name": names[Seat[result.upper()]]}
