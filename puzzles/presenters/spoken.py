"""The board and its tiles in words, for those who hear the page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..engine.cells import Cell, Piece, Side
from ..engine.challenge import Clue
from ..engine.marks import Mark
from ..engine.rules import broadsides
from ..engine.tiles import GAP, Laid, Shape, TileSet
from .board import UNIT
from .marks import on_a_cell
from .reasons import listed


class Square(NamedTuple):
    name: str
    x: int
    y: int
    label: str


def squares(
    tileset: TileSet, tiles: Sequence[Laid], clues: Sequence[Clue], marks: Sequence[Mark] = ()
) -> list[tuple[Square, ...]]:
    """By row. `tiles` are all that lie on the board, islands too."""
    said: dict[Cell, list[str]] = {cell: [] for cell in tileset.cells}
    for laid in tiles:
        is_island = tileset.by_id[laid.tile].is_island
        name = _("island") if is_island else _("tile %(tile)s") % {"tile": laid.tile}
        for cell, piece in tileset.pieces(laid).items():
            said[cell] += str(words.PIECES[piece]), name
    for cell, side in clues:
        said[cell].append(_("anchor") if side is Side.NAVY else _("skull"))
    for shot in broadsides(tileset, tileset.pieces(*tiles)):
        if shot.hits:
            said[shot.end].append(_("hit from %(cell)s") % {"cell": shot.ship.name})
    covered = tileset.pieces(*tiles).keys()
    for mark in marks:
        for cell in mark.cells - covered:
            said[cell].append(on_a_cell(mark))
    empty = [_("empty")]
    every = [
        Square(
            cell.name, cell.column * UNIT, cell.row * UNIT, ", ".join([cell.name, *(one or empty)])
        )
        for cell, one in said.items()
    ]
    return [
        tuple(every[start : start + tileset.width]) for start in range(0, len(every), tileset.width)
    ]


def shape_in_words(shape: Shape) -> str:
    gap = _("gap")
    return " ".join(
        _("Row %(number)s: %(cells)s.")
        % {
            "number": number,
            "cells": ", ".join(gap if m == GAP else str(words.PIECES[Piece(m)]) for m in row),
        }
        for number, row in enumerate(shape.rows, 1)
    )


def after_move(
    tileset: TileSet, placement: Sequence[Laid], moved: Sequence[str], tray_turns: Mapping[str, int]
) -> str:
    """Where each tile that was moved now is, and how many are left."""
    lying, said = {laid.tile: laid for laid in placement}, []
    for tile in filter(tileset.by_id.__contains__, moved):
        if tile in lying:
            pieces = sorted(tileset.pieces(lying[tile]).items())
            cells = (f"{at.name} ({words.PIECES[it]})" if it.side else at.name for at, it in pieces)
            said.append(
                _("Tile %(tile)s lies on %(cells)s.") % {"tile": tile, "cells": listed(cells)}
            )
        else:
            said.append(_("Tile %(tile)s is in the tray.") % {"tile": tile})
            if len(moved) == 1:
                said.append(shape_in_words(tileset.by_id[tile].shapes[tray_turns.get(tile, 0)]))
    left = len(tileset.ship_tiles) - len(placement)
    count = ngettext("%(count)s tile is left to lay.", "%(count)s tiles are left to lay.", left)
    return " ".join([*said, count % {"count": left}]) if said else ""
