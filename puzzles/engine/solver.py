"""The exhaustive solver: an exact cover of cells and tiles, pruned along lines of fire.

The state of the search is one integer, `live`: the options (see `options`) that are laid or
could still be. A demand is a set of options of which exactly one must be laid; each cell makes
one, and so does each tile.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from .challenge import Challenge, Mode
from .errors import GaveUp
from .options import Options, Ray, Threat, members, options_of, shooters
from .tiles import Laid

BUDGET = 1_000_000
"""How many tiles one search may try before it gives up."""

Solution = tuple[Laid, ...]
Threats = tuple[Threat, ...]
Effect = tuple[int, list[Ray], Threats]


def solve(
    challenge: Challenge, limit: int | None = None, budget: int = BUDGET, given: Sequence[Laid] = ()
) -> list[Solution]:
    """All solutions that hold the `given` tiles, or the first `limit`.

    Raises GaveUp rather than return too few.
    """
    laid = options_of(challenge.tileset).laid
    found = _search(challenge, limit, budget, given).found
    return [tuple(laid[number] for number in members(solution)) for solution in found]


def tries_to_refute(challenge: Challenge, given: Sequence[Laid], budget: int) -> int | None:
    """How many tiles a search tries to show that no solution holds these. None if one does."""
    search = _search(challenge, 1, budget, given)
    return None if search.found else search.tried


def _search(
    challenge: Challenge, limit: int | None, budget: int, given: Sequence[Laid]
) -> "_Search":
    options = options_of(challenge.tileset)
    search = _Search(_effects(options, challenge.mode), limit, budget)
    islands = options.bits(challenge.islands)
    live = options.opening(challenge)
    for laid in given:
        live &= options.beside(options.number[challenge.tileset.canonical(laid)])
    if live & islands != islands:  # a clue or a given tile lies on an island
        return search
    demands = [*options.covering.values(), *options.of_tile.values()]
    search.extend(live, 0, [demand & live for demand in demands if not demand & islands], [], ())
    return search


def count_placements(challenge: Challenge) -> int:
    """How many ways there are to lay every tile and meet the clues, whatever the ships hit."""
    options = options_of(challenge.tileset)
    demands = [*options.covering.values(), *options.of_tile.values()]
    search = _Search(lambda number: (options.beside(number), [], ()), None, BUDGET)
    live = options.opening(challenge)
    islands = options.bits(challenge.islands)
    search.extend(live, 0, [demand & live for demand in demands if not demand & islands], [], ())
    return len(search.found)


class _Search:
    def __init__(self, effects: Callable[[int], Effect], limit: int | None, budget: int) -> None:
        self.effects = effects
        self.limit = limit
        self.budget = budget
        self.tried = 0
        self.found: list[int] = []

    def extend(
        self, live: int, laid: int, demands: list[int], truces: list[Ray], threats: Threats
    ) -> None:
        """Find the solutions from here. `demands` are the open ones, cut down to `live`."""
        choices = min(demands, key=int.bit_count) if demands else 0
        if choices.bit_count() != 1:  # a forced tile is cheaper to lay than to think about
            live, truces = _keep_truces(live, truces)
            if live & laid != laid:
                return
            choices &= live
            for _, rays in threats:
                able = shooters(live, rays)
                if not able:
                    return
                if not able & laid and able.bit_count() < choices.bit_count():
                    choices = able
            if not demands:
                self.found.append(laid)
        while choices and len(self.found) != self.limit:
            number = choices.bit_length() - 1
            bit = 1 << number
            beside, new_truces, new_threats = self.effects(number)
            after = live & beside
            choices ^= bit
            live ^= bit  # two shooters can share a board, so rule out the one that is tried now
            self.tried += 1
            if self.tried > self.budget:
                raise GaveUp(f"gave up after trying {self.budget:,} tiles: too hard to search")
            left = []
            for demand in demands:
                demand &= after
                if not demand:
                    break
                if demand != bit:
                    left.append(demand)
            else:
                self.extend(after, laid | bit, left, new_truces + truces, new_threats + threats)


@lru_cache(maxsize=32)
def _effects(options: Options, mode: Mode) -> Callable[[int], Effect]:
    """What laying each option does on an empty board, with the shots that need no third tile."""

    @cache
    def effect(number: int) -> Effect:
        truces, threats = options.duties[mode](number)
        return *_keep_truces(options.beside(number), truces), threats

    return effect


def _keep_truces(live: int, truces: Sequence[Ray]) -> tuple[int, list[Ray]]:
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
