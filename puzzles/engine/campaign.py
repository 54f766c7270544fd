"""Series of challenges that rise in difficulty, with no picture of the ships used twice."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from .challenge import Challenge, Level, Mode
from .errors import InvalidInput
from .generator import Graded, challenges, graded
from .symmetry import ship_picture, turn_challenge
from .tiles import TURNS, TileSet

CAMPAIGN_EFFORTS = {
    Level.STARTER: range(15),
    Level.JUNIOR: range(15, 24),
    Level.EXPERT: range(24, 45),
    Level.MASTER: range(45, 102),
}
"""Within these bands, no challenge of the campaign takes less effort than an earlier one."""

CLUELESS_MOST_WAYS = 30
"""Too few challenges need no clue to hold these to the generator's limit."""

Picture = tuple[object, ...]


def campaign(tileset: TileSet, each: int, random: Random) -> list[Graded]:
    """`each` of every mode and level. The wizards are the gentlest of those with no clue."""
    pictures: set[Picture] = set()
    made = []
    for mode in Mode:  # few pictures need no clue, so the wizards choose first
        made += _unlike(_clueless_wizards(tileset, mode, random), each, pictures)
    return _rising(made + _fill(tileset, CAMPAIGN_EFFORTS, each, pictures, random))


def series(tileset: TileSet, each: int, random: Random) -> list[Graded]:
    """`each` of every mode and level, for a larger board, where even wizards need clues."""
    return _rising(_fill(tileset, dict.fromkeys(Level), each, set(), random))


def _fill(
    tileset: TileSet,
    efforts: Mapping[Level, range | None],
    each: int,
    pictures: set[Picture],
    random: Random,
) -> list[Graded]:
    made = []
    for (level, band), mode in product(reversed(list(efforts.items())), Mode):
        found = challenges(tileset, mode, level, random)
        made += _unlike(
            (one for one in found if not band or one.grade.effort in band), each, pictures
        )
    return made


def _rising(made: list[Graded]) -> list[Graded]:
    return sorted(made, key=lambda one: (one.grade.order, -len(one.challenge.clues)))


def _unlike(candidates: Iterator[Graded], count: int, pictures: set[Picture]) -> list[Graded]:
    chosen = []
    for one in candidates:
        tileset = one.challenge.tileset
        picture = ship_picture(tileset, tileset.pieces(*one.solution))
        if picture not in pictures:
            pictures.add(picture)
            chosen.append(one)
            if len(chosen) == count:
                return chosen
    raise InvalidInput("the tile set has fewer than %(count)s such challenges", count=count)


def _clueless_wizards(tileset: TileSet, mode: Mode, random: Random) -> Iterator[Graded]:
    """Gentlest first, each at a random turn of the board."""
    first, *others = (list(tileset.positions(tile)) for tile in tileset.islands)
    found = []
    for islands in product([laid for laid in first if laid.turn == 0], *others):
        try:
            challenge = Challenge(tileset, mode, islands)
        except InvalidInput:
            continue
        for _ in range(random.choice(TURNS)):
            challenge = turn_challenge(challenge)
        if (
            one := graded(challenge, most_ways=CLUELESS_MOST_WAYS)
        ) and one.grade.level is Level.WIZARD:
            found.append(one)
    return iter(_rising(found))
