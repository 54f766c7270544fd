"""Reasoning by whole tiles, kept for programs. The site uses `reasoning/`.

Every deduction has one shape: some need (a clue, a cell, a tile, a ship to hit) can be met in
only a few ways, and all but one of them fail. So a deduction stands on the board alone, and
holds only the reasoning that its own move needs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .challenge import Challenge
from .errors import InvalidInput
from .options import members
from .position import Budget, Fault, Flaw, Focus, Need, Position
from .solver import solve
from .tiles import Laid

BUDGET = 2_000_000
"""How many placements one piece of reasoning may look at."""

MOST_FORCED = 2
"""How many forced tiles a what-if may follow."""

NEED_EFFORT = {Need.CLUE: 1, Need.CELL: 2, Need.SHOOTER: 3, Need.TILE: 3}
FAULT_EFFORT = {
    Fault.GAP: 1,
    Fault.SHOT: 2,
    Fault.CLUE: 2,
    Fault.ROOM: 3,
    Fault.UNHITTABLE: 3,
    Fault.WHAT_IF: 10,
    Fault.SEARCH: 100,
}
FORCED_EFFORT = 6


def effort_of(flaw: Flaw) -> int:
    ends = sum(map(effort_of, flaw.ends))
    return FAULT_EFFORT[flaw.fault] + FORCED_EFFORT * len(flaw.forced) + ends


@dataclass(frozen=True)
class Deduction:
    focus: Focus
    place: Laid
    flaws: tuple[Flaw, ...]  # every other way to meet the need

    @property
    def effort(self) -> int:
        return NEED_EFFORT[self.focus.need] + sum(map(effort_of, self.flaws))

    def count(self, fault: Fault) -> int:
        return sum(flaw.fault is fault for flaw in self.flaws)


def deduce(challenge: Challenge, placement: Sequence[Laid], budget: int = BUDGET) -> Deduction:
    """The easiest next move, from tiles that lead to exactly one solution."""
    position = Position.of(challenge, placement, Budget(budget))
    return _easiest(position) or _by_search(challenge, placement, position)


def path(challenge: Challenge, budget: int = BUDGET) -> list[Deduction]:
    """A deduction for each tile of a challenge that has exactly one solution."""
    found = list(reasoned_path(challenge, budget))
    while len(found) < len(challenge.tileset.ship_tiles):
        found.append(deduce(challenge, [deduction.place for deduction in found], budget))
    return found


def reasoned_path(
    challenge: Challenge, budget: int = BUDGET, what_ifs: bool = True
) -> Iterator[Deduction]:
    """Deductions for as long as the techniques find them, with no search."""
    position = Position.of(challenge, (), Budget(budget))
    while deduction := _easiest(position, what_ifs):
        yield deduction
        position = position.after(position.options.number[deduction.place])


def _easiest(position: Position, what_ifs: bool = True) -> Deduction | None:
    """A what-if is tried only where glances do not suffice."""
    return _best(position, None) or (_best(position, {}) if what_ifs else None)


def _best(position: Position, what_ifs: dict[int, Flaw | None] | None) -> Deduction | None:
    best = None
    for focus, ways in sorted(position.needs(), key=lambda need: need[1].bit_count()):
        limit = best.effort if best else None
        if limit is not None and ways.bit_count() >= limit:
            break  # each way costs something to rule out
        best = _conclude(position, focus, ways, what_ifs, limit) or best
    return best


def _conclude(
    position: Position,
    focus: Focus,
    ways: int,
    what_ifs: dict[int, Flaw | None] | None,
    limit: int | None,
) -> Deduction | None:
    """The deduction from this need, if there is one with less effort than `limit`."""
    flaws, standing = _sift(position, ways, most=1 if what_ifs is None else None)
    effort = NEED_EFFORT[focus.need] + sum(map(effort_of, flaws))
    if what_ifs is not None:
        for index, number in enumerate(standing.copy()):
            least = effort + FAULT_EFFORT[Fault.WHAT_IF] * (len(standing) - 1)
            if limit is not None and least >= limit:
                return None
            if number not in what_ifs:
                what_ifs[number] = what_if(position, number)
            if flaw := what_ifs[number]:
                flaws.append(flaw)
                standing.remove(number)
                effort += effort_of(flaw)
            elif index > 0 and standing[0] != number:
                return None  # a second way stands
    if len(standing) != 1 or (limit is not None and effort >= limit):
        return None
    return Deduction(focus, position.options.laid[standing[0]], tuple(flaws))


def _sift(position: Position, ways: int, most: int | None) -> tuple[list[Flaw], list[int]]:
    """The ways that fail at a glance and those that stand, stopping once over `most` stand."""
    flaws, standing = [], []
    for number in members(ways):
        if flaw := position.glance(number):
            flaws.append(flaw)
        else:
            standing.append(number)
            if most is not None and len(standing) > most:
                break
    return flaws, standing


def what_if(position: Position, number: int) -> Flaw | None:
    """Lay it, follow a few forced tiles, and look for a need whose every way fails at a glance."""
    laid = position.options.laid
    forced: tuple[Laid, ...] = ()
    forcing: tuple[Focus, ...] = ()
    position = position.after(number)
    for _ in range(MOST_FORCED + 1):
        following = None
        for focus, ways in sorted(position.needs(), key=lambda need: need[1].bit_count()):
            flaws, standing = _sift(position, ways, most=1)
            if not standing:
                return Flaw(laid[number], Fault.WHAT_IF, focus, forced, forcing, tuple(flaws))
            if len(standing) == 1 and following is None:
                following = standing[0], focus
        if following is None:
            break
        forced, forcing = (*forced, laid[following[0]]), (*forcing, following[1])
        position = position.after(following[0])
    return None


def _by_search(challenge: Challenge, placement: Sequence[Laid], position: Position) -> Deduction:
    """Beyond the techniques: follow each way of the narrowest need to its end."""
    sifted = ((focus, *_sift(position, ways, None)) for focus, ways in position.needs())
    focus, flaws, standing = min(sifted, key=lambda sift: len(sift[2]))
    left = []
    for number in standing:
        laid = position.options.laid[number]
        if flaw := what_if(position, number):
            flaws.append(flaw)
        elif solve(challenge, 1, position.budget.most, given=[*placement, laid]):
            left.append(laid)
        else:
            flaws.append(Flaw(laid, Fault.SEARCH))
    if not left:
        raise InvalidInput("it has no solution")
    if len(left) > 1:
        raise InvalidInput("it has several solutions")
    return Deduction(focus, left[0], tuple(flaws))
