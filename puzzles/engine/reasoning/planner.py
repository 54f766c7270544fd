"""Which step to take next: the plainest that leads to a tile or an outline."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..challenge import Challenge, Level
from ..errors import Budget, GaveUp, InvalidInput
from ..marks import Mark
from ..options import members
from ..solver import tries_to_refute
from ..tiles import Laid
from .cases import Group
from .deductions import MAX_WAYS, markings, plainest_placing, settle
from .knowledge import Knowledge
from .steps import FAULT_EFFORT, LONG, SHORT, Aim, Case, Fault, Reason, Step
from .survey import Survey
from .what_if import WhatIfs

BUDGET = 2_000_000
"""How many placements one piece of reasoning may look at."""

WHAT_IF_BUDGET = 4_000
"""How many of them one step may spend on what-ifs. It keeps a hint quick."""

LONG_BUDGET = 12_000
MAX_LONG_STEPS = 3
"""On a board with no short path: how far to look, and how many long steps to choose from."""

MAX_FACTS = 8
"""How many facts about ships are tried, to see whether they lead anywhere."""


def next_step(
    challenge: Challenge, placement: Sequence[Laid], marks: Sequence[Mark], budget: int = BUDGET
) -> Step:
    """From tiles and marks that are true of the one solution."""
    return _any_step(challenge, Knowledge.of(challenge, placement, marks), Budget(budget))


def path(challenge: Challenge, budget: int = BUDGET) -> list[Step]:
    """The steps that hints take through a challenge with exactly one solution."""
    return list(steps_from(challenge, Knowledge.of(challenge), Budget(budget)))


def steps_from(challenge: Challenge, known: Knowledge, budget: Budget) -> Iterator[Step]:
    """The rest of the way to the solution, each step worked out only when it is asked for."""
    while not known.is_complete:
        step = _any_step(challenge, known, budget)
        yield step
        known = known.after(step)


def short_path(
    challenge: Challenge, ceiling: Level = Level.WIZARD, budget: int = BUDGET
) -> Iterator[Step]:
    """The same steps, for as long as they are short enough for this level."""
    known, spending = Knowledge.of(challenge), Budget(budget)
    while not known.is_complete and (step := _short_step(Survey(known, spending), ceiling)):
        yield step
        known = known.after(step)


def _any_step(challenge: Challenge, known: Knowledge, budget: Budget) -> Step:
    survey = Survey(known, budget)
    return _short_step(survey, Level.WIZARD) or _long_step(survey) or _by_search(challenge, survey)


def _short_step(survey: Survey, ceiling: Level) -> Step | None:
    direct = plainest_placing(survey, SHORT)
    if direct and direct.count <= 1:
        return direct
    facts = sorted(markings(survey, SHORT), key=lambda step: step.cost)[:MAX_FACTS]
    if not direct and not _placing_after(survey, facts, SHORT):
        facts = []  # a fact that leads nowhere is not worth a hint
    if step := _best_lead(survey, facts, direct) or direct:
        return step
    if ceiling.rank < Level.MASTER.rank:
        return None
    what_ifs = WhatIfs(Survey(survey.known, Budget(WHAT_IF_BUDGET)))
    step = _by_what_if(what_ifs, SHORT) or _first_of_several(survey, facts)
    if step is None and ceiling is Level.WIZARD:
        step = plainest_placing(survey, LONG) or _by_what_if(what_ifs, LONG)
    survey.budget.spend(what_ifs.survey.budget.spent)
    return step


def _placing_after(survey: Survey, facts: Sequence[Step], limit: int) -> Step | None:
    known = survey.known.with_marks(mark for fact in facts for mark in fact.marks)
    return plainest_placing(Survey(known, survey.budget), limit) if facts else None


def _best_lead(survey: Survey, facts: Sequence[Step], direct: Step | None) -> Step | None:
    """The fact that opens the way to a tile or an outline in the fewest cases, its own included."""
    best, limit = None, direct.count if direct else 2 * SHORT
    for fact in facts:
        spare = limit - fact.count
        if direct and not best and fact.need.aim is Aim.OUTLINE:
            spare -= 1  # to rule out an outline's turns one hint at a time is no new idea
        if spare >= 0 and (then := _placing_after(survey, [fact], min(SHORT, spare))):
            best, limit = fact, fact.count + then.count - 1
    return best


def _first_of_several(survey: Survey, facts: Sequence[Step]) -> Step | None:
    """These facts lead somewhere together. Drop those that the rest can do without."""
    needed = list(facts)
    for fact in reversed(facts):
        others = [other for other in needed if other is not fact]
        if _placing_after(survey, others, SHORT):
            needed = others
    return needed[0] if needed else None


def _by_what_if(what_ifs: WhatIfs, limit: int) -> Step | None:
    best = None
    with suppress(GaveUp):  # its own small budget: the best so far will do
        for need, ways in what_ifs.survey.needs:
            if ways.bit_count() <= MAX_WAYS:
                step = what_ifs.step(need, ways, best.count if best else limit)
                if step and (best is None or step.cost < best.cost):
                    best = step
    return best


def _long_step(survey: Survey) -> Step | None:
    """Any number of what-ifs, from the need with the fewest ways left that they settle."""
    what_ifs = WhatIfs(Survey(survey.known, Budget(LONG_BUDGET)))
    steps = []
    with suppress(GaveUp):
        needs = sorted(survey.needs, key=lambda need: survey.standing(need[1]).bit_count())
        for need, ways in needs:
            if step := what_ifs.step(need, ways, None):
                steps.append(step)
            if len(steps) == MAX_LONG_STEPS:
                break
    survey.budget.spend(what_ifs.survey.budget.spent)
    return min(steps, key=lambda step: step.cost, default=None)


def _by_search(challenge: Challenge, survey: Survey) -> Step:
    """The last resort: go through every way of the narrowest need, by search if need be."""
    known = survey.known
    exact = [demand for demand in survey.demands if demand[0].aim is not Aim.LINE]  # met just once
    need, ways = min(exact, key=lambda need: survey.standing(need[1]).bit_count())
    laid = [way for way in known.ways(known.laid) if way not in challenge.islands]
    what_ifs = WhatIfs(Survey(known, Budget(WHAT_IF_BUDGET)))
    deeper, left = [], 0
    for number in members(survey.standing(ways)):
        option = 1 << number
        tries = tries_to_refute(challenge, [*laid, *known.ways(option)], survey.budget.most)
        if tries is None:
            left |= option
            continue
        group = None
        with suppress(GaveUp):
            group = what_ifs.refute(option, LONG)
        deeper.append(group or _searched(known, option, tries))
    if not left:
        raise InvalidInput("it has no solution")
    if left.bit_count() > 1:
        raise InvalidInput("it has several solutions")
    step = settle(survey, need, ways, left, None, deeper)
    assert step
    return step


def _searched(known: Knowledge, option: int, tries: int) -> Group:
    """It counts each tile that the search had to try."""
    effort = FAULT_EFFORT[Fault.SEARCH]
    case = Case(known.ways(option), Reason(Fault.SEARCH), effort, max(1, tries))
    return Group(option, case.reason, effort, case.count, case)
