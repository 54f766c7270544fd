"""Tile sets that chance has drawn."""

from contextlib import suppress
from dataclasses import replace

from puzzles.engine.cells import DIRECTIONS, Cell, Side
from puzzles.engine.challenge import Challenge, Clue, Mode
from puzzles.engine.errors import InvalidInput
from puzzles.engine.tiles import Laid, Tile, TileSet


def _cut_up(random, largest):
    """A random board cut into tiles, with rocks on ship tiles too."""
    width, height = random.randint(2, largest[0]), random.randint(2, largest[1])
    free = {Cell(x, y) for x in range(width) for y in range(height)}
    tiles, placement = [], []
    while free:
        cells = [min(free)]
        for _ in range(random.randint(1, 4)):
            beside = {cell.shifted(way) for cell in cells for way in DIRECTIONS} & free - {*cells}
            cells += random.sample(sorted(beside), min(len(beside), 1))
        free -= set(cells)
        xs, ys = zip(*cells, strict=True)
        rows = tuple(
            "".join(
                random.choice("~~~~o^NnPp") if (x, y) in cells else "."
                for x in range(min(xs), max(xs) + 1)
            )
            for y in range(min(ys), max(ys) + 1)
        )
        tiles.append(Tile(f"T{len(tiles)}", rows))
        placement.append(Laid(tiles[-1].id, Cell(min(xs), min(ys)), 0))
    tileset = TileSet("", width, height, random.randint(1, 4), tuple(tiles))
    islands = tuple(laid for laid in placement if tileset.by_id[laid.tile].is_island)
    return Challenge(tileset, Mode.PEACE, islands), [one for one in placement if one not in islands]


def drawn_challenge(random, largest=(4, 3)):
    """With a placement that fills it."""
    while True:
        with suppress(InvalidInput):
            return _cut_up(random, largest)


def with_a_goal(random, challenge, placement):
    """Any mode, and up to two clues, which the placement may miss."""
    cells = sorted(challenge.tileset.pieces(*placement))
    clued = random.sample(cells, random.choice([0, 0, 1, 2]))
    clues = tuple(Clue(cell, random.choice(list(Side))) for cell in clued)
    return replace(challenge, mode=random.choice(list(Mode)), clues=clues), placement
