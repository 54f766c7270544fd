"""Suppose a tile or an outline, follow what it forces, and come to a dead end."""

from collections.abc import Iterator
from itertools import islice

from ..options import members
from .cases import Group, rule_out
from .deductions import BY_AIM, MAX_WAYS, placings, settle
from .knowledge import Knowledge
from .steps import FAULT_EFFORT, Case, Fault, Need, Reason, Step
from .survey import Survey

MIN_COUNT = 2
"""Even the shortest what-if has a tile that it forces, and that tile's fault."""

MAX_COUNT = 8
"""Of one what-if, in a step that has no limit."""

FORKS = 2
"""How many forced moves are tried at each point of a what-if."""

Chain = tuple[Step, ...]


def count_of(chain: Chain) -> int:
    """Each forced move counts, even if no other way fits, and so does each case of the end."""
    return max(MIN_COUNT, sum(max(1, step.count) for step in chain))


class WhatIfs:
    """The what-ifs on one board. What one of them has looked at, the next need not."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._surveys: dict[tuple[int, int, int], Survey] = {}
        self._chains: dict[tuple[Survey, int], Chain | None] = {}

    def refute(self, options: int, limit: int) -> Group | None:
        """The shortest what-if against options that share an outline, within `limit`."""
        known = self.survey.known
        if limit < MIN_COUNT:
            return None
        supposed = self._survey(known.supposing(options))
        limits = [most for most in (2, 3, 4, 5) if most < limit] + [limit]
        chains = (self._chain(supposed, most) for most in limits)
        chain = next(filter(None, chains), None)
        if chain is None:
            return None
        effort = FAULT_EFFORT[Fault.WHAT_IF] + sum(step.effort for step in chain)
        case = Case(known.ways(options), Reason(Fault.WHAT_IF), effort, count_of(chain), chain)
        return Group(options, case.reason, effort, case.count, case)

    def _survey(self, known: Knowledge) -> Survey:
        key = known.live, known.laid, known.free
        if key not in self._surveys:
            self._surveys[key] = Survey(known, self.survey.budget)
        return self._surveys[key]

    def _chain(self, survey: Survey, limit: int) -> Chain | None:
        if (survey, limit) not in self._chains:
            self._chains[survey, limit] = next(self._find_chains(survey, limit), None)
        return self._chains[survey, limit]

    def _find_chains(self, survey: Survey, limit: int) -> Iterator[Chain]:
        if ends := list(_dead_ends(survey, limit)):
            yield (min(ends, key=lambda end: end.cost),)
        if limit < MIN_COUNT:
            return
        for step in _forced(survey, limit - 1):
            further = self._survey(survey.known.after(step))
            if rest := self._chain(further, limit - max(1, step.count)):
                yield (step, *rest)

    def step(self, need: Need, ways: int, limit: int | None) -> Step | None:
        """The step from this need, if what-ifs leave it one outline within `limit`."""
        survey = self.survey
        if limit is None:
            spots, most = list(survey.standing_spots(ways)), MAX_COUNT
        else:
            spots = list(islice(survey.standing_spots(ways), limit // MIN_COUNT + 2))
            most = limit - MIN_COUNT * max(0, len(spots) - 2)  # the others need some too
        if most < MIN_COUNT:
            return None
        deeper: list[Group] = []
        left = 0
        for spot in spots:
            within = ways & spot.options
            standing = survey.standing(within)
            if len(spots) > 1 and (whole := self.refute(within, most)):
                deeper.append(whole)
                continue
            if limit is None or MIN_COUNT * (standing.bit_count() - 1) <= most:
                for number in members(standing):
                    if single := self.refute(1 << number, most):
                        deeper.append(single)
                        standing ^= 1 << number
            if left and standing:
                return None
            left |= standing
        return settle(survey, need, ways, left, limit, deeper) if left and deeper else None


def _forced(survey: Survey, limit: int) -> list[Step]:
    """The plainest few moves."""
    by_result: dict[object, Step] = {}
    for most in (0, limit):  # a step with no cases is far cheaper to find
        if len(by_result) < FORKS:
            for step in sorted(placings(survey, most), key=lambda step: step.cost):
                by_result.setdefault((step.place, step.marks), step)
    return list(by_result.values())[:FORKS]


def _dead_ends(survey: Survey, limit: int) -> Iterator[Step]:
    for need, ways in survey.needs:
        if ways.bit_count() <= MAX_WAYS and not any(survey.standing_spots(ways)):
            cases = rule_out(survey, ways, limit)
            if cases is not None:
                yield Step(BY_AIM[need.aim], need, cases)
