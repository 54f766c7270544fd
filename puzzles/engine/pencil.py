"""What a pencil does to a board's marks, and which of them still matter."""

from collections.abc import Sequence

from .cells import Cell
from .challenge import Challenge
from .marks import Berth, CellMark, Content, Heading, Mark, Marks, Outline
from .tiles import Laid, TileSet

Note = Content | Heading
"""What one press of the pencil says of a cell."""


def noted(marks: Marks, cell: Cell, note: Note) -> Marks:
    """A side and a heading add up. Anything else takes the place of what was there."""
    old = marks.on(cell)
    ship = old if old and old.content is not Content.NO_SHIP else CellMark(cell, Content.SHIP)
    if isinstance(note, Heading):
        new = CellMark(cell, ship.content, note)
    elif note is Content.NO_SHIP:
        new = CellMark(cell, note)
    else:
        new = CellMark(cell, note, ship.heading)
    return marks if new == old else marks.with_pencilled(new)


def has_note(marks: Marks, cell: Cell, note: Note) -> bool:
    mark = marks.on(cell)
    return mark is not None and note in (mark.content, mark.heading)


def without_note(marks: Marks, cell: Cell, note: Note) -> Marks:
    """Of a side and a heading, the other stays."""
    old = marks.on(cell)
    if not old or not has_note(marks, cell, note):
        return marks
    if isinstance(note, Heading) and old.content is not Content.SHIP:
        return marks.with_pencilled(CellMark(cell, old.content))
    if isinstance(note, Content) and old.heading:
        return marks.with_pencilled(CellMark(cell, Content.SHIP, old.heading))
    return marks.without(old)


def rubbed_out(marks: Marks, cells: Sequence[Cell]) -> Marks:
    """The cells' own marks go first. If they have none, the outlines and lines through them go."""
    touched = [mark for mark in marks.all if not mark.cells.isdisjoint(cells)]
    own = [mark for mark in touched if isinstance(mark, CellMark)]
    return marks.without(*(own or touched))


def turned_in_outline(tileset: TileSet, marks: Marks, laid: Laid) -> Laid | None:
    """The tile's next way to lie in the outline that it is in, if it is in one and has another."""
    own = Outline.of(tileset, laid)
    if own not in marks.all and Berth(own.cells) not in marks.all:
        return None
    ways = own.ways(tileset)
    following = ways.index(tileset.canonical(laid)) + 1
    return ways[following % len(ways)] if len(ways) > 1 else None


def combined(kept: Marks, other: Marks) -> Marks:
    """The marks of two boards on one. Where there is room for only one, that of `kept` stays."""
    marks = other
    for mark in kept.proven:
        marks = marks.with_proven(mark)
    for mark in kept.pencilled:
        marks = marks.with_pencilled(mark)
    return marks


def right_marks(challenge: Challenge, marks: Marks, solution: Sequence[Laid]) -> tuple[Mark, ...]:
    solved = (*challenge.islands, *solution)
    return tuple(mark for mark in marks.all if mark.is_shown_by(challenge.tileset, solved))


def open_marks(challenge: Challenge, marks: Marks, placement: Sequence[Laid]) -> list[Mark]:
    """Those that the laid tiles have neither borne out nor hidden."""
    tiles = (*challenge.islands, *placement)
    covered = challenge.tileset.pieces(*tiles).keys()
    return [
        mark
        for mark in marks.all
        if not mark.cells <= covered and not mark.is_shown_by(challenge.tileset, tiles)
    ]


def wrong_marks(
    challenge: Challenge, marks: Marks, placement: Sequence[Laid], solution: Sequence[Laid]
) -> list[Mark]:
    """Only those in sight: one under a tile misleads nobody."""
    right = right_marks(challenge, marks, solution)
    return [mark for mark in open_marks(challenge, marks, placement) if mark not in right]
