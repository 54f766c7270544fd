"""Boards as plain text, for the command line."""

from collections.abc import Sequence

from .cells import Cell
from .challenge import Challenge
from .tiles import Laid


def draw(challenge: Challenge, placement: Sequence[Laid]) -> str:
    """The pieces on the left, and which tile covers each cell on the right."""
    tileset = challenge.tileset
    tiles = (*challenge.islands, *placement)
    sea = tileset.pieces(*tiles)
    owner = {cell: laid.tile for laid in tiles for cell in tileset.pieces(laid)}
    wide = max(map(len, tileset.by_id))
    letters = [Cell(x, 0).name[0] for x in range(tileset.width)]
    rows = [(" ", letters, letters)]
    for y in range(tileset.height):
        cells = [Cell(x, y) for x in range(tileset.width)]
        pieces = [str(sea.get(cell, ".")) for cell in cells]
        rows.append((str(y + 1), pieces, [owner.get(cell, ".") for cell in cells]))
    return "\n".join(
        f"{label}  {' '.join(left)}    {' '.join(word.ljust(wide) for word in right)}".rstrip()
        for label, left, right in rows
    )
