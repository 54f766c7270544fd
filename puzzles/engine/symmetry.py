"""Turning a whole board, which changes nothing about how it plays."""

from collections.abc import Iterable
from dataclasses import replace

from .cells import Cell
from .challenge import Challenge, Clue
from .rules import Sea
from .tiles import TURNS, Laid, TileSet


def turn_cell(cell: Cell, height: int) -> Cell:
    """Where a cell goes when a board of this height turns a quarter clockwise."""
    return Cell(height - 1 - cell.row, cell.column)


def turn_placement(tileset: TileSet, placement: Iterable[Laid]) -> tuple[Laid, ...]:
    def turned(laid: Laid) -> Laid:
        shape = tileset.by_id[laid.tile].shapes[laid.turn]
        bottom_left = laid.at.shifted((0, shape.height - 1))
        return Laid(laid.tile, turn_cell(bottom_left, tileset.height), (laid.turn + 1) % len(TURNS))

    return tuple(map(turned, placement))


def turn_challenge(challenge: Challenge) -> Challenge:
    tileset = challenge.tileset
    return Challenge(
        replace(tileset, width=tileset.height, height=tileset.width),
        challenge.mode,
        turn_placement(tileset, challenge.islands),
        tuple(Clue(turn_cell(cell, tileset.height), side) for cell, side in challenge.clues),
    )


def all_turns(challenge: Challenge) -> list[Challenge]:
    turns = [challenge]
    while len(turns) < len(TURNS):
        turns.append(turn_challenge(turns[-1]))
    return turns


def ship_picture(tileset: TileSet, sea: Sea) -> tuple[tuple[Cell, str], ...]:
    """Where the ships lie and how, the same for every turn of the board."""
    ships = {cell: piece for cell, piece in sea.items() if piece.side}
    width, height = tileset.width, tileset.height
    pictures = []
    for _ in TURNS:
        pictures.append(tuple(sorted((cell, ship.value) for cell, ship in ships.items())))
        ships = {turn_cell(cell, height): ship.turned() for cell, ship in ships.items()}
        width, height = height, width
    return min(pictures)
