"""The exhaustive solver: an exact cover of cells and tiles, pruned along lines of fire.

The state of the search is one integer, `live`: the options (see `options`) that are laid or
could still be. A demand is a set of options of which exactly one must be laid; each cell makes
one, and so does each tile.
"""

from collections.abc import Iterator
from itertools import islice

from .challenge import Challenge
from .errors import GaveUp
from .options import Ray, members, options_of
from .tiles import Laid

BUDGET = 1_000_000
"""How many tiles one search may try before it gives up."""

Solution = tuple[Laid, ...]


def solve(challenge: Challenge, limit: int | None = None, budget: int = BUDGET) -> list[Solution]:
    """All solutions, or the first `limit`. Raises GaveUp rather than return too few."""
    return list(islice(_Search(challenge, budget).solutions(), limit))


class _Search:
    def __init__(self, challenge: Challenge, budget: int) -> None:
        self.challenge = challenge
        self.options = options_of(challenge.tileset)
        self.budget = budget
        self.tried = 0

    def solutions(self) -> Iterator[Solution]:
        options = self.options
        islands = sum(1 << options.number[laid] for laid in self.challenge.islands)
        live = options.opening(self.challenge)
        if live & islands != islands:  # a clue lies on an island
            return
        demands = [*options.covering.values(), *options.of_tile.values()]
        demands = [demand & live for demand in demands if not demand & islands]
        for laid in self._extend(live, 0, demands, [], []):
            yield tuple(options.laid[number] for number in members(laid))

    def _extend(
        self,
        live: int,
        laid: int,
        demands: list[int],
        truces: list[Ray],
        threats: list[tuple[Ray, ...]],
    ) -> Iterator[int]:
        live, truces = _keep_truces(live, truces)
        if live & laid != laid:
            return
        demands = [demand & live for demand in demands if not demand & laid]
        choices = min(demands, key=int.bit_count, default=None)
        if choices == 0:
            return
        for threat in threats:
            shooters = _shooters(live, threat)
            if not shooters:
                return
            if choices and not shooters & laid:
                choices = min(choices, shooters, key=int.bit_count)
        if choices is None:
            yield laid
            return
        for number in members(choices):
            self._spend()
            duties = self.options.duties(self.challenge.mode, number)
            yield from self._extend(
                live & self.options.beside[number],
                laid | 1 << number,
                demands,
                [*truces, *duties.truces],
                [*duties.threats, *threats],
            )
            live ^= 1 << number  # two shooters can share a board, so rule out the one just tried

    def _spend(self) -> None:
        self.tried += 1
        if self.tried > self.budget:
            raise GaveUp(f"gave up after trying {self.budget:,} tiles: too hard to search")


def _keep_truces(live: int, truces: list[Ray]) -> tuple[int, list[Ray]]:
    """Drop the options that would be in a forbidden shot, and the rays that are settled."""
    unsettled = []
    for ray in truces:
        exposed = live  # the options that leave the ray open this far
        certain = True
        for ships, clear, solid in ray:
            live &= ~(exposed & ships)
            if not live & clear:
                break
            if live & solid:
                exposed &= clear
                certain = False
        if not certain:
            unsettled.append(ray)
    return live, unsettled


def _shooters(live: int, threat: tuple[Ray, ...]) -> int:
    """The options that might still hit a ship."""
    shooters = 0
    for ray in threat:
        for ships, clear, _ in ray:
            shooters |= ships
            if not live & clear:
                break
    return shooters & live
