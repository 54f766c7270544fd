"""A board's marks, as the shapes that `puzzles/tools/marks.html` draws, and in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine import pencil
from ..engine.cells import Cell, Side
from ..engine.challenge import Challenge
from ..engine.marks import Berth, CellMark, Content, Heading, Mark, Marks, Outline, Somewhere
from ..engine.sheet import Sheet
from ..engine.tiles import Laid, TileSet
from .board import Mark as Point
from .board import outline
from .reasons import listed

LINE_OFFSET = 33
"""How far from the middles of its cells a line runs, so that their own marks stay clear."""


class Glyph(NamedTuple):
    cell: str
    content: str
    heading: str
    at: Point
    is_proven: bool


class Frame(NamedTuple):
    """An outline, with the letters of the tiles that may lie in it."""

    path: str
    letters: Point
    cells: str
    tile: str
    is_proven: bool


class Line(NamedTuple):
    side: str
    path: str
    beads: list[Point]


@dataclass
class Layer:
    glyphs: list[Glyph] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def layer(tileset: TileSet, marks: Iterable[Mark], proven: Sequence[Mark] = ()) -> Layer:
    drawn = Layer()
    for mark in marks:
        if isinstance(mark, CellMark):
            at = Point.on(mark.cell, "")
            drawn.glyphs.append(
                Glyph(mark.cell.name, mark.content, mark.heading or "", at, mark in proven)
            )
        elif isinstance(mark, Somewhere):
            drawn.lines.append(_line(mark))
        else:
            drawn.frames.append(_frame(tileset, mark, mark in proven))
    return drawn


def open_layer(challenge: Challenge, marks: Marks, placement: Sequence[Laid]) -> Layer:
    """All but the lines that the laid tiles have settled. The rest show when a tile is lifted."""
    unsettled = pencil.open_marks(challenge, marks, placement)
    shown = (mark for mark in marks.all if mark in unsettled or not isinstance(mark, Somewhere))
    return layer(challenge.tileset, shown, marks.proven)


def _tiles_of(tileset: TileSet, mark: Outline | Berth) -> list[str]:
    if isinstance(mark, Outline):
        return [mark.tile]
    return [tile.id for tile in tileset.ship_tiles if Outline(tile.id, mark.cells).ways(tileset)]


def _frame(tileset: TileSet, mark: Outline | Berth, is_proven: bool) -> Frame:
    first = min(mark.cells, key=lambda cell: (cell.row, cell.column))
    return Frame(
        path=outline(mark.cells),
        letters=Point.on(first, "/".join(_tiles_of(tileset, mark))),
        cells=" ".join(cell.name for cell in sorted(mark.cells)),
        tile=mark.tile if isinstance(mark, Outline) else "",
        is_proven=is_proven,
    )


def _line(mark: Somewhere) -> Line:
    """Each side's runs along its own edge of a row or column."""
    offset = LINE_OFFSET if mark.side is Side.PIRATE else -LINE_OFFSET
    is_column = len({cell.column for cell in mark.cells}) == 1
    dx, dy = (offset, 0) if is_column else (0, offset)
    middles = (Point.on(cell, "") for cell in sorted(mark.cells))
    beads = [Point("", middle.x + dx, middle.y + dy) for middle in middles]
    return Line(mark.side, "M" + "L".join(f"{bead.x} {bead.y}" for bead in beads), beads)


def trial_rims(tileset: TileSet, sheet: Sheet) -> list[str]:
    """The edges of the tiles that going back would take away."""
    if not sheet.trial_start:
        return []
    tried = (laid for laid in sheet.placement if laid not in sheet.trial_start.placement)
    return [outline(frozenset(tileset.pieces(laid))) for laid in tried]


class CellButton(NamedTuple):
    """With no JavaScript, what the pencil is pressed on."""

    at: Point
    takes_off: bool


def cell_buttons(challenge: Challenge, sheet: Sheet, note: pencil.Note | None) -> list[CellButton]:
    """One for each open cell. With no note, they rub out."""
    covered = challenge.tileset.pieces(*challenge.islands, *sheet.placement)
    return [
        CellButton(Point.on(cell, cell.name), not note or pencil.has_note(sheet.marks, cell, note))
        for cell in challenge.tileset.cells
        if cell not in covered
    ]


def _names(cells: Iterable[Cell], pattern: str = "") -> str:
    return listed((cell.name for cell in sorted(cells)), pattern)


def _content_in_words(mark: CellMark) -> str:
    content = {
        Content.NAVY: _("a navy ship"),
        Content.PIRATE: _("a pirate"),
        Content.SHIP: _("a ship"),
        Content.NO_SHIP: _("no ship"),
    }[mark.content]
    if mark.heading is Heading.NORTH_SOUTH:
        return _("%(ship)s lying north–south") % {"ship": content}
    if mark.heading is Heading.EAST_WEST:
        return _("%(ship)s lying east–west") % {"ship": content}
    return content


def in_words(mark: Mark) -> str:
    """As a phrase: "a pirate on b3"."""
    if isinstance(mark, CellMark):
        return _("%(ship)s on %(cells)s") % {
            "ship": _content_in_words(mark),
            "cells": mark.cell.name,
        }
    if isinstance(mark, Somewhere):
        ship = _("a navy ship") if mark.side is Side.NAVY else _("a pirate")
        cells = _names(mark.cells, _("%(first)s or %(last)s"))
        return _("%(ship)s on %(cells)s") % {"ship": ship, "cells": cells}
    if isinstance(mark, Outline):
        text = _("the outline of tile %(tile)s on %(cells)s")
        return text % {"tile": mark.tile, "cells": _names(mark.cells)}
    return _("the outline of a tile on %(cells)s") % {"cells": _names(mark.cells)}


def on_a_cell(mark: Mark) -> str:
    """What is said of it on each of its cells."""
    said = _content_in_words(mark) if isinstance(mark, CellMark) else in_words(mark)
    return _("marked: %(mark)s") % {"mark": said}


def after_marking(before: Sheet, after: Sheet) -> str:
    """What a change did to the marks and the trial."""
    added = [mark for mark in after.marks.all if mark not in before.marks.all]
    changed_cells = {mark.cells for mark in added}
    gone = [
        mark
        for mark in before.marks.all
        if mark not in after.marks.all and mark.cells not in changed_cells
    ]
    said = []
    if after.trial_start and not before.trial_start:
        said.append(_("You are on a trial. Keep it, or go back."))
    elif before.trial_start and not after.trial_start:
        said.append(_("The trial is over."))
    if added:
        said.append(_("Marked: %(marks)s.") % {"marks": "; ".join(map(in_words, added))})
    if len(gone) == 1:
        said.append(_("Rubbed out: %(mark)s.") % {"mark": in_words(gone[0])})
    elif gone:
        said.append(_("%(count)s marks are rubbed out.") % {"count": len(gone)})
    return " ".join(said)


def wrong_in_words(wrong: Sequence[Mark]) -> str:
    """For a hint. It names every mark that it will rub out."""
    text = ngettext(
        "One of your marks is wrong: %(mark)s.",
        "These %(count)s marks are wrong: %(mark)s.",
        len(wrong),
    )
    return text % {"count": len(wrong), "mark": "; ".join(map(in_words, wrong))}


def checked(wrong: int) -> str:
    """The answer to "right so far?", for the marks."""
    if not wrong:
        return _("Your marks are right.")
    text = ngettext("One of your marks is wrong.", "%(count)s of your marks are wrong.", wrong)
    return text % {"count": wrong}
