"""Cells of the sea and what stands on them."""

import re
from enum import StrEnum
from typing import NamedTuple

from .errors import InvalidInput, quoted

_NAME = re.compile(r"([a-z])([1-9][0-9]{0,8})", re.ASCII | re.IGNORECASE)


class Cell(NamedTuple):
    """A cell, counted from 0 at the top left. It need not be on any board."""

    column: int
    row: int

    @classmethod
    def parse(cls, name: object) -> "Cell":
        match = _NAME.fullmatch(name.strip()) if isinstance(name, str) else None
        if not match:
            raise InvalidInput(
                "%(value)s is not a cell: write a letter and a number, like b3", value=quoted(name)
            )
        return cls(ord(match[1].lower()) - ord("a"), int(match[2]) - 1)

    @property
    def name(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def shifted(self, by: tuple[int, int], times: int = 1) -> "Cell":
        return Cell(self.column + by[0] * times, self.row + by[1] * times)


Direction = tuple[int, int]
EAST_WEST = ((1, 0), (-1, 0))
NORTH_SOUTH = ((0, -1), (0, 1))
DIRECTIONS = EAST_WEST + NORTH_SOUTH


class Side(StrEnum):
    NAVY = "navy"
    PIRATE = "pirate"

    @property
    def enemy(self) -> "Side":
        return Side.PIRATE if self is Side.NAVY else Side.NAVY


class Piece(StrEnum):
    """What one cell of a tile shows, by its character in a drawing."""

    WATER = "~"
    HIGH_ROCK = "^"
    LOW_ROCK = "o"
    NAVY_NORTH_SOUTH = "N"
    NAVY_EAST_WEST = "n"
    PIRATE_NORTH_SOUTH = "P"
    PIRATE_EAST_WEST = "p"

    @property
    def side(self) -> Side | None:
        """Whose ship this is, if it is one."""
        return _SIDES.get(self)

    @property
    def stops_shots(self) -> bool:
        return self not in "~o"

    @property
    def broadsides(self) -> tuple[Direction, ...]:
        """The directions in which it fires."""
        if self.side is None:
            return ()
        return EAST_WEST if self.isupper() else NORTH_SOUTH

    def turned(self) -> "Piece":
        return Piece(self.swapcase()) if self.side else self


_SIDES = {"N": Side.NAVY, "n": Side.NAVY, "P": Side.PIRATE, "p": Side.PIRATE}
SHIPS = tuple(piece for piece in Piece if piece.side)
