"""Searches for a tile set on which all four modes have plenty of challenges."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from string import ascii_uppercase

from .cells import DIRECTIONS, Cell, Piece
from .challenge import Mode
from .cutting import drawing
from .errors import InvalidInput
from .making.generator import random_solution
from .tiles import Tile, TileSet

MAX_SIDE = 3
"""A longer tile would be too small to read in the tray."""

TRIALS = 30
TRIAL_BUDGET = 2_000


def invent(name: str, size: int, candidates: int, random: Random) -> TileSet:
    """The candidate whose rarest mode is least rare."""
    best, most = None, -1
    for _ in range(candidates):
        tileset = _candidate(name, size, random)
        rarest = TRIALS
        for mode in (Mode.NAVY, Mode.PIRATES, Mode.WAR, Mode.PEACE):
            if rarest > most:
                rarest = min(rarest, _successes(tileset, mode, random))
        if rarest > most:
            best, most = tileset, rarest
    assert best
    return best


def _successes(tileset: TileSet, mode: Mode, random: Random) -> int:
    """On how many random boards a short search finds a solution. A barren start ends the count."""
    count = 0
    for trial in range(TRIALS):
        if trial == TRIALS // 3 and not count:
            break
        count += random_solution(tileset, mode, random, TRIAL_BUDGET) is not None
    return count


def _candidate(name: str, size: int, random: Random) -> TileSet:
    """One ship to a tile, with the sides in balance, and two rocks to an island."""
    island_count, ship_tile_count = size // 2, size * size // 4
    while True:
        parts = list(_cut(size, random))
        if len(parts) != island_count + ship_tile_count or min(map(len, parts)) < 2:
            continue
        random.shuffle(parts)
        islands, ship_tiles = parts[:island_count], parts[island_count:]
        sea: dict[Cell, str] = {}
        for part in islands:
            rocks = [Piece.HIGH_ROCK, Piece.LOW_ROCK if part is islands[0] else Piece.HIGH_ROCK]
            sea |= dict(zip(random.sample(part, 2), map(str, rocks), strict=True))
        for index, part in enumerate(ship_tiles):
            sea[random.choice(part)] = random.choice("Pp" if index % 2 else "Nn")
        names = [*(f"I{n + 1}" for n in range(island_count)), *ascii_uppercase.replace("I", "")]
        tiles = tuple(Tile(id_, _drawn(part, sea)) for id_, part in zip(names, parts, strict=False))
        with suppress(InvalidInput):  # two tiles look alike
            return TileSet(name, size, size, 4, tiles)


def _cut(size: int, random: Random) -> Iterator[list[Cell]]:
    free = {Cell(x, y) for x in range(size) for y in range(size)}
    while free:
        part = [min(free)]
        free.remove(part[0])
        for _ in range(random.choice((1, 2, 2, 2, 3, 3))):
            beside = {cell.shifted(way) for cell in part for way in DIRECTIONS} & free
            if fitting := sorted(cell for cell in beside if _is_compact([*part, cell])):
                part.append(random.choice(fitting))
                free.remove(part[-1])
        yield part


def _is_compact(part: list[Cell]) -> bool:
    return all(max(axis) - min(axis) < MAX_SIDE for axis in zip(*part, strict=True))


def _drawn(part: list[Cell], sea: dict[Cell, str]) -> tuple[str, ...]:
    return drawing({cell: sea.get(cell, Piece.WATER) for cell in part})
