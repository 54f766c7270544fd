"""How large the tray's tiles can be, so that all of them fit at one scale.

Each tile has a square slot, in which it turns without moving its neighbours. `tray.css` wraps the
slots into rows, the long ones first. Only the browser knows the tray's shape, so it is given each
good way to wrap them, and takes the one with the largest cell.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ..engine.tiles import Tile
from .board import UNIT

PADDING = 8
"""Round a tile, in hundredths of a cell."""
MAX_CELL = "5.5rem"
"""A lesson's few tiles must not outgrow its board."""
MAX_ROWS = 4


class Slot(NamedTuple):
    cell: str
    """The side of a cell, as a CSS length. It is the slot's em."""
    side: str
    view_box: str
    is_long: bool


class Wrapping(NamedTuple):
    width: int
    height: int
    rows: int

    def beats(self, other: "Wrapping") -> bool:
        return self != other and all(a <= b for a, b in zip(self, other, strict=True))

    @property
    def cell(self) -> str:
        """The largest that fits, with a caption under each row and a pixel to spare."""
        across = f"(100cqw - 1px) / {self.width / UNIT}"
        down = f"(100cqh - {self.rows} * var(--caption)) / {self.height / UNIT}"
        return f"min({across}, {down})"


def slots(tiles: Sequence[Tile]) -> tuple[Slot, ...]:
    return _slots(tuple(max(tile.shapes[0].width, tile.shapes[0].height) for tile in tiles))


@lru_cache(maxsize=128)
def _slots(spans: tuple[int, ...]) -> tuple[Slot, ...]:
    sides = [span * UNIT + 2 * PADDING for span in spans]
    longest = max(sides, default=0)
    as_shown = sorted(sides, key=lambda side: side != longest)
    cells = ", ".join(wrapping.cell for wrapping in _good_wrappings(as_shown))
    return tuple(
        Slot(
            cell=f"min({MAX_CELL}, max({cells}))",
            side=f"{side / UNIT}em",
            view_box=f"{-side // 2} {-side // 2} {side} {side}",
            is_long=side == longest,
        )
        for side in sides
    )


def _good_wrappings(sides: Sequence[int]) -> list[Wrapping]:
    widths = {sum(sides[start:end]) for start, end in combinations(range(len(sides) + 1), 2)}
    wrappings = {_wrap(sides, width) for width in widths}
    return sorted(
        one
        for one in wrappings
        if one.rows <= MAX_ROWS and not any(other.beats(one) for other in wrappings)
    )


def _wrap(sides: Sequence[int], width: int) -> Wrapping:
    rows: list[list[int]] = []
    for side in sides:
        if not rows or sum(rows[-1]) + side > width:
            rows.append([])
        rows[-1].append(side)
    return Wrapping(max(map(sum, rows)), sum(map(max, rows)), len(rows))
