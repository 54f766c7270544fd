"""One reason for many ways: the fewest cases that rule out a set of ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .steps import LONG, Case, Fault, Reason, effort_of
from .survey import Survey

MAX_OUTLINES = 3
"""In one case, unless its reason is so plain that the outline does not matter."""


class Group(NamedTuple):
    """Options that could be told as one case."""

    options: int
    reason: Reason
    effort: int
    checks: int = 1  # as a case counts
    case: Case | None = None  # a what-if's, which is ready made


def _groups(survey: Survey, ways: int) -> Iterator[Group]:
    for reason, options in survey.reasons(ways):
        if reason.fault is Fault.UNMET and options.bit_count() > MAX_OUTLINES:
            spots = list(survey.tables.spots(options))
            while len(spots) > MAX_OUTLINES:
                some = options & sum(spots.pop().options for _ in range(MAX_OUTLINES))
                yield Group(some, reason, effort_of(reason, some.bit_count()))
                options ^= some
        yield Group(options, reason, effort_of(reason, options.bit_count()))


def _fewest(groups: Sequence[Group], ways: int, limit: int) -> list[Group] | None:
    """A set cover with the lowest count, and then the least effort."""
    best, best_cost = None, (limit + 1, 0)

    def extend(left: int, chosen: list[Group], count: int, effort: int) -> None:
        nonlocal best, best_cost
        if not left:
            best, best_cost = chosen, (count, effort)
            return
        first = left & -left
        for group in groups:
            if group.options & first:
                rest = left & ~group.options
                least = count + group.checks + bool(rest), effort + group.effort
                if least < best_cost:
                    extend(rest, [*chosen, group], count + group.checks, effort + group.effort)

    extend(ways, [], 0, 0)
    return best


def _greedy(groups: Sequence[Group], ways: int) -> list[Group]:
    chosen = []
    while ways:
        group = max(groups, key=lambda one: (one.options & ways).bit_count() / one.checks)
        chosen.append(group)
        ways &= ~group.options
    return chosen


def rule_out(
    survey: Survey, ways: int, limit: int | None, deeper: Sequence[Group] = ()
) -> tuple[Case, ...] | None:
    """Cases for all these ways, plainest first, or None if they would count more than `limit`.

    Each way must fail at a glance, or be in one of the `deeper` groups.
    """
    if not ways:
        return ()
    if limit == 0:
        return None
    if deeper or limit is None or limit > LONG:
        return _rule_out(survey, ways, limit, deeper)
    if ways not in survey.ruled_out:
        survey.ruled_out[ways] = _rule_out(survey, ways, LONG, ())
    cases = survey.ruled_out[ways]
    return cases if cases and len(cases) <= limit else None


def _rule_out(
    survey: Survey, ways: int, limit: int | None, deeper: Sequence[Group]
) -> tuple[Case, ...] | None:
    plainest: dict[int, Group] = {}
    for group in sorted([*_groups(survey, ways), *deeper], key=lambda group: group.effort):
        plainest.setdefault(group.options, group)
    groups = list(plainest.values())
    chosen = _greedy(groups, ways) if limit is None else _fewest(groups, ways, limit)
    if chosen is None:
        return None
    cases = []
    for group in sorted(chosen, key=lambda group: group.effort):
        if options := group.options & ways:
            cases.append(_case(survey, group, options))
            ways ^= options
    return tuple(cases)


def _case(survey: Survey, group: Group, options: int) -> Case:
    if group.case:
        return group.case
    ways = survey.known.ways(options)
    return Case(ways, group.reason, effort_of(group.reason, len(ways)))
