"""Needs and faults, as phrases and short sentences about the board at hand."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.cells import Cell, Side
from ..engine.challenge import Clue
from ..engine.reasoning.steps import Aim, Fault, Need, Reason
from ..engine.tiles import Laid

MAX_NAMED = 5
"""How many cells or tiles a sentence lists."""


def listed(words: Iterable[str], pattern: str = "") -> str:
    *first, last = words
    pattern = pattern or _("%(first)s and %(last)s")
    return pattern % {"first": ", ".join(first), "last": last} if first else last


def either(words: Iterable[str]) -> str:
    return listed(words, _("%(first)s or %(last)s"))


def names(cells: Iterable[Cell]) -> list[str]:
    return [cell.name for cell in sorted(cells)]


def area(cells: Iterable[Cell]) -> str:
    """An outline, in few characters: "a4-a5-b5"."""
    every = names(cells)
    return "-".join(every) if len(every) <= MAX_NAMED else "-".join(every[:2]) + "-…"


def tiles_of(ways: Iterable[Laid]) -> list[str]:
    return sorted({way.tile for way in ways})


def a_ship(side: Side | None) -> str:
    return _("a navy ship") if side is Side.NAVY else _("a pirate")


def the_ship(side: Side | None, cell: Cell) -> str:
    text = _("the navy ship on %(cell)s") if side is Side.NAVY else _("the pirate on %(cell)s")
    return text % {"cell": cell.name}


def _names(need: Need) -> dict[str, str]:
    """Whatever a sentence about this need may name."""
    if not need.cells:
        return {"tile": need.tile}
    return {
        "cell": need.cells[0].name,
        "area": area(need.cells),
        "cells": either(names(need.cells)),
        "a_ship": a_ship(need.side),
        "ship": the_ship(need.side, need.cells[0]),
        "target": the_ship(need.side and need.side.enemy, need.cells[-1]),
    }


def where(need: Need) -> str:
    return {
        Aim.CLUE: _("Look at %(cell)s: few tiles can bring %(a_ship)s there."),
        Aim.CELL: _("Look at %(cell)s: few tiles can cover it."),
        Aim.TILE: _("Look at tile %(tile)s: it has few places left."),
        Aim.OUTLINE: _("Look at the outline on %(area)s: how can it be filled?"),
        Aim.LINE: _("Look at the marked line: %(a_ship)s must stand on %(cells)s."),
        Aim.SHOOTER: _("Look at %(ship)s: where can it be hit from?"),
        Aim.SHIELD: _("Look at %(ship)s: it must not hit %(target)s."),
    }[need.aim] % _names(need)


def aim(need: Need) -> str:
    """What meeting the need is, to follow "a way to"."""
    return {
        Aim.CLUE: _("bring %(a_ship)s to %(cell)s"),
        Aim.CELL: _("cover %(cell)s"),
        Aim.TILE: _("lay tile %(tile)s"),
        Aim.OUTLINE: _("fill the outline on %(area)s"),
        Aim.LINE: _("bring %(a_ship)s to %(cells)s"),
        Aim.SHOOTER: _("hit %(ship)s"),
        Aim.SHIELD: _("shield %(target)s from %(cell)s"),
    }[need.aim] % _names(need)


def candidates(need: Need, ways: Sequence[Laid]) -> str:
    """What there is to go through, so that the reader can tell that no way is left out."""
    tiles = tiles_of(ways)
    said = {"aim": aim(need), "tiles": listed(tiles), "count": len(ways)}
    if need.aim in (Aim.TILE, Aim.OUTLINE) or len(tiles) > MAX_NAMED:
        text = ngettext(
            "There is one way to %(aim)s.", "There are %(count)s ways to %(aim)s.", len(ways)
        )
    else:
        text = ngettext(
            "Only tile %(tiles)s can %(aim)s.", "Only tiles %(tiles)s can %(aim)s.", len(tiles)
        )
    return text % said


def fault(reason: Reason) -> str:
    """What is wrong at a glance with some ways, to follow "would"."""
    if reason.need and reason.need.aim is Aim.SHOOTER:
        return _("leave %(ship)s out of reach") % _names(reason.need)
    if reason.need:
        return _("leave no way to %(aim)s") % {"aim": aim(reason.need)}
    if reason.fault is Fault.SHOT:
        shot = Need(Aim.SHIELD, reason.cells, side=reason.side)
        return _("let %(ship)s hit %(target)s") % _names(shot)
    if reason.fault is Fault.POCKET:
        return ngettext(
            "cut off %(area)s",
            "leave %(count)s cells (%(area)s) that no other tiles add up to",
            len(reason.cells),
        ) % {"area": area(reason.cells), "count": len(reason.cells)}
    return _("fail too far on for a short reason")


def would(subject: str, faults: Iterable[str]) -> str:
    said = {"subject": subject, "fail": either(dict.fromkeys(faults))}
    return _("%(subject)s would %(fail)s.") % said


def missed(laid: Laid, clue: Clue) -> str:
    if clue.side is Side.NAVY:
        text = _("Tile %(tile)s covers the anchor on %(cell)s, but not with a navy ship.")
    else:
        text = _("Tile %(tile)s covers the skull on %(cell)s, but not with a pirate.")
    return text % {"tile": laid.tile, "cell": clue.cell.name}
