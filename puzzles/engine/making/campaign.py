"""Series of challenges that rise in level, with no picture of the ships used twice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from random import Random

from ..challenge import Challenge, Clue, Level, Mode
from ..errors import InvalidInput
from ..reasoning.planner import short_path
from ..solver import count_placements, solve
from ..symmetry import ship_picture, turn_challenge
from ..tiles import TURNS, TileSet
from .generator import Graded, challenges, graded

MAX_CASES = {Level.EXPERT: 7, Level.MASTER: 7, Level.WIZARD: 14}
MIN_PLACEMENTS = {Level.MASTER: 15, Level.WIZARD: 100}
"""What a new board of the campaign keeps to: a short path through a wide choice."""

MAX_WIZARD_CLUES = 2

Source = Callable[[Mode, Level], Iterator[Graded]]


def campaign(
    tileset: TileSet, each: int, random: Random, earlier: Sequence[Challenge] = ()
) -> list[Graded]:
    """`each` of every mode and level. Those of an `earlier` campaign stay if they can."""
    source = partial(_for_campaign, tileset, random)
    return _revised(earlier, each, source, _has_few_enough_clues)


def series(
    tileset: TileSet, each: int, random: Random, earlier: Sequence[Challenge] = ()
) -> list[Graded]:
    """The same for a larger board, where even wizards need several clues."""
    source = partial(challenges, tileset, random=random)
    return _revised(earlier, each, source)


def stock(tileset: TileSet, each: int, random: Random) -> Iterator[Graded]:
    """`each` of every mode and level, in that order. Pictures may repeat, but no board does."""
    for mode, level in product(Mode, Level):
        chosen: dict[Challenge, Graded] = {}
        for one in challenges(tileset, mode, level, random):
            chosen[one.challenge] = one
            if len(chosen) == each:
                break
        yield from chosen.values()


def _kind(one: Graded) -> tuple[Mode, Level]:
    return one.challenge.mode, one.grade.level


def _picture(one: Graded) -> object:
    tileset = one.challenge.tileset
    return ship_picture(tileset, tileset.pieces(*one.solution))


def _revised(
    earlier: Sequence[Challenge],
    each: int,
    source: Source,
    may_stay: Callable[[Graded], bool] = lambda one: True,
) -> list[Graded]:
    """A board keeps its place if it has a short path at that place's level. None ever moves."""
    levels = [level for level in Level for _ in range(each * len(Mode))]
    lacking = Counter(dict.fromkeys(product(Mode, Level), each))
    pictures = set()

    def admit(one: Graded) -> bool:
        if not lacking[_kind(one)] or _picture(one) in pictures:
            return False
        lacking[_kind(one)] -= 1
        pictures.add(_picture(one))
        return True

    kept: dict[int, Graded] = {}
    for place, one in enumerate(map(graded, earlier[: len(levels)])):
        if one and one.grade.level is levels[place] and may_stay(one) and admit(one):
            kept[place] = one
    new: list[Graded] = []
    for level, mode in product(reversed(Level), Mode):  # the rarest pictures are chosen first
        candidates = source(mode, level)
        while lacking[mode, level]:
            if (one := next(candidates, None)) is None:
                raise InvalidInput("the tile set has fewer than %(count)s such boards", count=each)
            if one.challenge not in earlier and admit(one):
                new.append(one)
    rising = iter(sorted(new, key=lambda one: (one.grade.order, -len(one.challenge.clues))))
    return [kept.get(place) or next(rising) for place in range(len(levels))]


def _has_few_enough_clues(one: Graded) -> bool:
    return one.grade.level is not Level.WIZARD or len(one.challenge.clues) <= MAX_WIZARD_CLUES


def _for_campaign(tileset: TileSet, random: Random, mode: Mode, level: Level) -> Iterator[Graded]:
    found: Iterator[Graded]
    if level is Level.WIZARD:
        found = filter(None, map(graded, _barely_clued(tileset, mode, random)))
    else:
        found = challenges(tileset, mode, level, random)
    too_long = []
    for one in found:
        is_open = count_placements(one.challenge) >= MIN_PLACEMENTS.get(level, 0)
        if one.grade.level is level and is_open:
            cases = sum(step.count for step in short_path(one.challenge))
            if cases <= MAX_CASES.get(level, cases):
                yield one
            else:
                too_long.append(one)
    yield from sorted(too_long, key=lambda one: one.grade.effort)


def _barely_clued(tileset: TileSet, mode: Mode, random: Random) -> Iterator[Challenge]:
    """All that have one solution, few clues and many placements, each at a random turn."""
    first, *others = (list(tileset.positions(tile)) for tile in tileset.islands)
    layouts = list(product([laid for laid in first if laid.turn == 0], *others))
    random.shuffle(layouts)
    for islands in layouts:
        try:
            bare = Challenge(tileset, mode, islands)
        except InvalidInput:
            continue
        for _ in range(random.choice(TURNS)):
            bare = turn_challenge(bare)
        for clues in _telling_clues(bare):
            challenge = replace(bare, clues=clues)
            if count_placements(challenge) >= MIN_PLACEMENTS[Level.WIZARD]:
                yield challenge


def _telling_clues(bare: Challenge) -> list[tuple[Clue, ...]]:
    """The few clues that just one solution meets, fewest first."""
    met: Counter[tuple[Clue, ...]] = Counter()
    for solution in solve(bare):
        pieces = sorted(bare.tileset.pieces(*solution).items())
        clues = [Clue(cell, piece.side) for cell, piece in pieces if piece.side]
        for count in range(MAX_WIZARD_CLUES + 1):
            met.update(combinations(clues, count))
    return sorted((clues for clues, count in met.items() if count == 1), key=len)
