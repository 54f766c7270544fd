"""Finding new challenges on a set of which nothing is known. Some kinds may not exist on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from time import monotonic

from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.making.generator import Graded, attempts, scattered_solution
from puzzles.engine.solver import Solution
from puzzles.engine.symmetry import ship_picture
from puzzles.engine.tiles import TileSet

from ..limits import SEARCH_SECONDS

SCARCE_MODE_SHARE = 3
"""A mode gets this many times as long as one that has been found once more."""


def _likeness(puzzle: Puzzle, solution: Solution) -> object:
    return ship_picture(puzzle.tileset, puzzle.tileset.pieces(*solution))


class Finder:
    """It holds work that is half done, between a search's turns. Losing it loses only that."""

    def __init__(self, tileset: TileSet, mode: str, level: str, wanted: int) -> None:
        self.wanted = wanted
        self.modes = [Mode(mode)] if mode else list(Mode)
        self.levels = [Level(level)] if level else list(Level)
        self.work = {
            kind: attempts(tileset, *kind, Random(), scattered_solution)
            for kind in product(self.modes, self.levels)
        }
        self.spent: dict[tuple[Mode, Level], float] = defaultdict(float)

    def find(
        self,
        held: Iterable[tuple[Puzzle, Solution]],
        found: Iterable[tuple[Mode, Level]],
        since: float,
        seconds: float,
    ) -> Iterator[Graded]:
        """For one turn of a search that has worked for `since` seconds, and has `found` these.

        None has its ships where one that is `held` has them, at any turn of the board.
        """
        seen = {_likeness(*one) for one in held}
        kinds = list(found)
        start = now = monotonic()
        while len(kinds) < self.wanted and now - start < seconds:
            kind = self._next_kind(kinds, since + now - start)
            made = next(self.work[kind])
            before, now = now, monotonic()
            self.spent[kind] += now - before
            if made and (likeness := _likeness(made.challenge, made.solution)) not in seen:
                seen.add(likeness)
                kinds.append(kind)
                yield made

    def _next_kind(self, found: list[tuple[Mode, Level]], seconds: float) -> tuple[Mode, Level]:
        levels = self._open_levels(Counter(level for _mode, level in found), seconds)
        modes = Counter(mode for mode, level in found)

        def cost(kind: tuple[Mode, Level]) -> float:
            return float(self.spent[kind] * SCARCE_MODE_SHARE ** modes[kind[0]])

        return min(product(self.modes, levels), key=cost)

    def _open_levels(self, found: Counter[Level], seconds: float) -> list[Level]:
        """The levels rise, each with its share of the number and of the time. Then any will do."""
        share, rest = divmod(self.wanted, len(self.levels))
        turn = SEARCH_SECONDS / (len(self.levels) + 1)
        for place, level in enumerate(self.levels):
            if found[level] < share + (place < rest) and seconds < turn * (place + 1):
                return [level]
        return self.levels
