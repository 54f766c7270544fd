"""Makes challenges with exactly one solution."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from .challenge import Challenge, Clue, Level, Mode
from .solver import Solution, solve
from .symmetry import ship_picture
from .tiles import Laid, TileSet

CLUES = {Level.STARTER: 6, Level.JUNIOR: 4, Level.EXPERT: 3, Level.MASTER: 1, Level.WIZARD: 0}


def random_islands(tileset: TileSet, random: Random) -> tuple[Laid, ...]:
    positions = [list(tileset.positions(tile)) for tile in tileset.islands]
    area = sum(len(tile.shapes[0].pieces) for tile in tileset.islands)
    while True:
        islands = tuple(map(random.choice, positions))
        if len(tileset.pieces(*islands)) == area:
            return islands


def _candidates(
    tileset: TileSet, mode: Mode, clues: int, random: Random
) -> Iterator[tuple[Challenge, Solution]]:
    while True:
        bare = Challenge(tileset, mode, random_islands(tileset, random))
        if found := solve(bare):
            solution = random.choice(found)
            pieces = tileset.pieces(*solution).items()
            ships = [Clue(cell, piece.side) for cell, piece in pieces if piece.side]
            challenge = replace(bare, clues=tuple(random.sample(ships, clues)))
            if len(solve(challenge, 2)) == 1:
                yield challenge, solution


def campaign(tileset: TileSet, each: int, random: Random) -> list[tuple[Level, Challenge]]:
    """`each` challenges of every level and mode, easiest first, no two with the same ships."""
    pictures = set()
    made = []
    for level in reversed(Level):  # few pictures need no clue, so the wizards choose first
        for _ in range(each):
            for mode in reversed(Mode):
                for challenge, solution in _candidates(tileset, mode, CLUES[level], random):
                    picture = ship_picture(tileset, tileset.pieces(*solution))
                    if picture not in pictures:
                        pictures.add(picture)
                        made.append((level, challenge))
                        break
    return made[::-1]
