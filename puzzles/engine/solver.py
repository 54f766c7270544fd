"""The exhaustive solver: an exact cover of cells and tiles, pruned along lines of fire.

The state of the search is one integer, `live`: the options (see `options`) that are laid or
could still be. A demand is a set of options of which exactly one must be laid; each cell makes
one, and so does each tile.
"""

from collections.abc import Sequence

from .challenge import Challenge
from .errors import GaveUp
from .options import Ray, Threat, members, options_of, shooters
from .tiles import Laid

BUDGET = 1_000_000
"""How many tiles one search may try before it gives up."""

Solution = tuple[Laid, ...]


def solve(
    challenge: Challenge, limit: int | None = None, budget: int = BUDGET, given: Sequence[Laid] = ()
) -> list[Solution]:
    """All solutions that hold the `given` tiles, or the first `limit`.

    Raises GaveUp rather than return too few.
    """
    options = options_of(challenge.tileset)
    islands = options.bits(challenge.islands)
    live = options.opening(challenge)
    for laid in given:
        live &= options.beside(options.number[challenge.tileset.canonical(laid)])
    if live & islands != islands:  # a clue or a given tile lies on an island
        return []
    demands = [*options.covering.values(), *options.of_tile.values()]
    search = _Search(challenge, limit, budget)
    search.extend(live, 0, [demand for demand in demands if not demand & islands], [], ())
    return [tuple(options.laid[number] for number in members(laid)) for laid in search.found]


class _Search:
    def __init__(self, challenge: Challenge, limit: int | None, budget: int) -> None:
        options = options_of(challenge.tileset)
        self.beside = options.beside
        self.duties = options.duties[challenge.mode]
        self.limit = limit
        self.budget = budget
        self.tried = 0
        self.found: list[int] = []

    def extend(
        self,
        live: int,
        laid: int,
        demands: list[int],
        truces: list[Ray],
        threats: tuple[Threat, ...],
    ) -> None:
        """Find the solutions from here. This is the hot loop, so the cheapest tests come first."""
        demands = [demand & live for demand in demands if not demand & laid]
        choices = min(demands, key=int.bit_count) if demands else None
        for _, rays in threats:
            able = shooters(live, rays)
            if not able:
                return
            if choices and not able & laid and able.bit_count() < choices.bit_count():
                choices = able
        if choices is None:
            self.found.append(laid)
        while choices and len(self.found) != self.limit:
            number = choices.bit_length() - 1
            bit = 1 << number
            after = live & self.beside(number)
            choices ^= bit
            live ^= bit  # two shooters can share a board, so rule out the one that is tried now
            self.tried += 1
            if self.tried > self.budget:
                raise GaveUp(f"gave up after trying {self.budget:,} tiles: too hard to search")
            if all(map(after.__and__, demands)):
                new_truces, new_threats = self.duties(number)
                after, unsettled = _keep_truces(after, [*truces, *new_truces])
                if after & (laid | bit) == laid | bit:
                    self.extend(after, laid | bit, demands, unsettled, new_threats + threats)


def _keep_truces(live: int, truces: list[Ray]) -> tuple[int, list[Ray]]:
    """Drop the options that would be in a forbidden shot, and the rays that are settled."""
    unsettled = []
    for ray in truces:
        exposed = live  # the options that leave the ray open this far
        certain = True
        for ships, clear, solid in ray:
            live ^= live & exposed & ships
            if not live & clear:
                break
            if live & solid:
                exposed &= clear
                certain = False
        if not certain:
            unsettled.append(ray)
    return live, unsettled
