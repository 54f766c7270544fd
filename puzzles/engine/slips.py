"""The slips that one makes in copying a challenge from a booklet, and the tiles from a box.

A printed challenge has exactly one solution. If its copy has none or several, then each small
change that leaves exactly one is a suspect.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from .cells import Cell, Piece
from .challenge import Challenge, Clue, Mode
from .cluing import true_clues
from .cutting import drawing
from .errors import InvalidInput
from .rules import clash
from .sketch import Sketch
from .solver import Solution
from .tiles import Laid, Tile, TileSet

NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
OTHER_PIECES = {
    Piece.HIGH_ROCK: (Piece.LOW_ROCK,),
    Piece.LOW_ROCK: (Piece.HIGH_ROCK,),
    Piece.NAVY_NORTH_SOUTH: (Piece.NAVY_EAST_WEST, Piece.PIRATE_NORTH_SOUTH),
    Piece.NAVY_EAST_WEST: (Piece.NAVY_NORTH_SOUTH, Piece.PIRATE_EAST_WEST),
    Piece.PIRATE_NORTH_SOUTH: (Piece.PIRATE_EAST_WEST, Piece.NAVY_NORTH_SOUTH),
    Piece.PIRATE_EAST_WEST: (Piece.PIRATE_NORTH_SOUTH, Piece.NAVY_EAST_WEST),
}


class Kind(StrEnum):
    """The likeliest first. A clue too many comes late, since dropping one mends many a slip."""

    MODE = "mode"
    COLOURS = "colours"
    COLOUR = "colour"
    ISLAND_TURNED = "island_turned"
    CLUE_MOVED = "clue_moved"
    ISLAND_MOVED = "island_moved"
    HEADING = "heading"
    SIDE = "side"
    ROCK = "rock"
    MIRRORED = "mirrored"
    PIECE_MOVED = "piece_moved"
    EXTRA_CLUE = "extra_clue"


class Slip(NamedTuple):
    kind: Kind
    meant: Challenge
    """The challenge without the slip."""
    cells: tuple[Cell, ...] = ()
    """Of a clue: where it was entered, and where it belongs if that is elsewhere."""
    tile: str = ""


def possible_slips(entered: Challenge, doubts_tiles: bool) -> list[Slip]:
    """Always in the same order, the likeliest first."""
    slips = [
        *(Slip(Kind.MODE, replace(entered, mode=mode)) for mode in Mode),
        *_clue_slips(entered),
        *_island_slips(entered),
        *(_tile_slips(entered) if doubts_tiles else ()),
    ]
    slips.sort(key=lambda slip: list(Kind).index(slip.kind))
    distinct: dict[Challenge, Slip] = {}
    for slip in slips:
        if slip.meant != entered:
            distinct.setdefault(slip.meant, slip)
    return list(distinct.values())


def _clue_slips(entered: Challenge) -> Iterator[Slip]:
    tileset = entered.tileset
    taken = {*tileset.pieces(*entered.islands), *(clue.cell for clue in entered.clues)}
    if len(entered.clues) > 1:
        swapped = tuple(Clue(cell, side.enemy) for cell, side in entered.clues)
        yield Slip(Kind.COLOURS, replace(entered, clues=swapped))
    for cell, side in entered.clues:
        others = tuple(clue for clue in entered.clues if clue.cell != cell)
        yield Slip(Kind.COLOUR, replace(entered, clues=(*others, Clue(cell, side.enemy))), (cell,))
        yield Slip(Kind.EXTRA_CLUE, replace(entered, clues=others), (cell,))
        for near in map(cell.shifted, NEIGHBOURS):
            if tileset.holds(near) and near not in taken:
                moved = replace(entered, clues=(*others, Clue(near, side)))
                yield Slip(Kind.CLUE_MOVED, moved, (cell, near))


def _island_slips(entered: Challenge) -> Iterator[Slip]:
    tileset = entered.tileset
    for island in entered.islands:
        others = tuple(laid for laid in entered.islands if laid != island)
        covered = tileset.pieces(island).keys()
        shifts = [island.at.shifted(way) for way in NEIGHBOURS]
        for laid in tileset.positions(tileset.by_id[island.tile]):
            if laid.turn == island.turn:
                kind, is_near = Kind.ISLAND_MOVED, laid.at in shifts
            else:
                kept = covered & tileset.pieces(laid).keys()
                kind, is_near = Kind.ISLAND_TURNED, 2 * len(kept) >= len(covered)
                is_near |= laid.at == island.at
            if is_near and not clash(tileset, (*others, laid)):
                yield Slip(kind, replace(entered, islands=(*others, laid)), tile=island.tile)


def _tile_slips(entered: Challenge) -> Iterator[Slip]:
    tileset = entered.tileset
    for tile in tileset.tiles:
        others = tuple(other for other in tileset.tiles if other != tile)
        for kind, rows in _redrawings(tile):
            with suppress(InvalidInput):  # it would look like another tile, or not fit
                redrawn = replace(tileset, tiles=(*others, Tile(tile.id, rows)))
                yield Slip(kind, replace(entered, tileset=redrawn), tile=tile.id)


def _redrawings(tile: Tile) -> Iterator[tuple[Kind, tuple[str, ...]]]:
    pieces = tile.shapes[0].pieces
    for cell, piece in pieces.items():
        for other in OTHER_PIECES.get(piece, ()):
            yield _change(piece, other), drawing({**pieces, cell: other})
    mirrored = tuple(row[::-1] for row in tile.rows)
    if all(shape.rows != mirrored for shape in tile.shapes):
        yield Kind.MIRRORED, mirrored
    for one, other_cell in combinations(pieces, 2):
        if abs(one.column - other_cell.column) + abs(one.row - other_cell.row) == 1:
            swap = {one: pieces[other_cell], other_cell: pieces[one]}
            yield Kind.PIECE_MOVED, drawing({**pieces, **swap})


def _change(piece: Piece, other: Piece) -> Kind:
    if not piece.side:
        return Kind.ROCK
    return Kind.HEADING if piece.side is other.side else Kind.SIDE


def telling_cells(entered: Challenge, solutions: Sequence[Solution]) -> list[Cell]:
    """Where one more clue would leave just one of these, which must be all its solutions."""
    counts = Counter(clue for solution in solutions for clue in true_clues(entered, solution))
    return sorted({clue.cell for clue, count in counts.items() if count == 1})


def carried_over(challenge: Challenge, tileset: TileSet) -> Sketch:
    """The challenge on a set that has been redrawn. An island that fits no more is left off."""
    laid: list[Laid] = []
    for island in challenge.islands:
        unlaid = [tile for tile in tileset.islands if all(tile.id != one.tile for one in laid)]
        if match := _likest(challenge.tileset.pieces(island), tileset, unlaid):
            laid.append(match)
    clues = tuple(clue for clue in challenge.clues if tileset.holds(clue.cell))
    return Sketch(tileset, challenge.mode, tuple(laid), clues)


def _likest(before: Mapping[Cell, Piece], tileset: TileSet, tiles: Sequence[Tile]) -> Laid | None:
    places = (laid for tile in tiles for laid in tileset.positions(tile))
    fitting = [laid for laid in places if tileset.pieces(laid).keys() == before.keys()]
    return max(
        fitting, key=lambda laid: len(tileset.pieces(laid).items() & before.items()), default=None
    )
