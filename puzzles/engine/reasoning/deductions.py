"""The steps that a look over the board gives, with no what-if."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ..marks import CellMark, Content, Mark, Somewhere
from ..options import members
from .cases import Group, rule_out
from .fire import fires_back, posts
from .steps import Aim, Case, Fault, Need, Step, Technique
from .survey import Survey
from .tables import ROCK, SHIPS_OF, SURE_SIDE, bits_of, mark_allowing

MAX_WAYS = 40
"""A need with more ways than this is no place to look."""

BY_AIM = {
    Aim.CLUE: Technique.CLUE,
    Aim.CELL: Technique.NOOK,
    Aim.TILE: Technique.LAST_PLACE,
    Aim.OUTLINE: Technique.OUTLINE,
    Aim.LINE: Technique.CLEAR_LINE,
    Aim.SHOOTER: Technique.SHOOTER,
    Aim.SHIELD: Technique.SHIELD,
}


def technique(survey: Survey, need: Need, cases: Sequence[Case], usual: Technique) -> Technique:
    """The idea that does most of a step's work."""
    faults = {case.reason.fault for case in cases}
    unmet = {case.reason.need.aim for case in cases if case.reason.need}
    if Fault.SEARCH in faults:
        return Technique.SEARCH
    if Fault.WHAT_IF in faults:
        return Technique.WHAT_IF
    if usual is Technique.SHOOTER:
        ship = survey.known.view[survey.tables.index[need.cells[0]]]
        return Technique.RAKE if fires_back(survey.known.mode, ship) else usual
    if usual not in (Technique.CLUE, Technique.NOOK, Technique.LAST_PLACE, Technique.OUTLINE):
        return usual
    if Aim.SHOOTER in unmet:
        return Technique.REACH
    if Fault.SHOT in faults or Aim.SHIELD in unmet:
        return Technique.HOLD_FIRE
    if Fault.POCKET in faults or Aim.CELL in unmet:
        return Technique.GAP
    return usual


def settle(
    survey: Survey,
    need: Need,
    ways: int,
    left: int,
    limit: int | None,
    deeper: Sequence[Group] = (),
) -> Step | None:
    """The step to a tile or an outline, when all the ways that are `left` share an outline.

    Shapes come before ships: if the outline alone takes fewer cases, the turn can wait.
    """
    known = survey.known
    spot = next(survey.tables.spots(left))
    tile = survey.tables.options.of_tile[known.ways(left)[0].tile]
    kept_ways = [left] if left.bit_count() == 1 else []
    if not left & ~tile:
        kept_ways.append(ways & spot.options & tile)
    kept_ways.append(ways & spot.options)
    best = None
    for kept in dict.fromkeys(kept_ways):
        is_whole = kept.bit_count() == 1
        if not is_whole and known.supposing(kept).live == known.live and not spot.area & known.free:
            continue  # that outline is known
        cases = rule_out(survey, ways & ~kept, limit, [g for g in deeper if not g.options & kept])
        if cases is None:
            continue
        usual = BY_AIM[need.aim]
        if is_whole:
            best = Step(technique(survey, need, cases, usual), need, cases, known.ways(kept)[0])
        else:
            usual = usual if need.aim in (Aim.SHOOTER, Aim.SHIELD) else Technique.OUTLINE
            name = technique(survey, need, cases, usual)
            best = Step(name, need, cases, marks=(known.outline_of(kept),))
        if not best.count or limit is None:
            break
        limit = best.count - 1
    return best


def placings(survey: Survey, limit: int) -> Iterator[Step]:
    """The steps to a tile or an outline that count no more than `limit`."""
    tables = survey.tables
    settled: list[int] = []
    for need, ways in survey.needs:
        if not ways or ways.bit_count() > MAX_WAYS:
            continue
        if any(ways != fewer and ways & fewer == fewer for fewer in settled):
            continue  # a narrower need says the same, with less to rule out
        if limit == 0:
            left = ways if len(list(islice(tables.spots(ways), 2))) == 1 else 0
        else:
            spots = list(islice(survey.standing_spots(ways), 2))
            left = survey.standing(ways & spots[0].options) if len(spots) == 1 else 0
        if left and (step := settle(survey, need, ways, left, limit)):
            settled.append(ways)
            yield step


def plainest_placing(survey: Survey, limit: int) -> Step | None:
    for most in sorted({0, limit}):  # a step with no cases is far cheaper to find
        if steps := list(placings(survey, most)):
            return min(steps, key=lambda step: (step.count, step.place is None, step.effort))
    return None


def markings(survey: Survey, limit: int) -> Iterator[Step]:
    """The steps to a fact about ships that count no more than `limit`."""
    for need, ways in survey.needs:
        if need.aim is Aim.SHOOTER:
            yield from _where_the_shooter_is(survey, need, ways, limit)
        elif need.aim is Aim.SHIELD:
            yield from _where_the_shield_is(survey, need, ways, limit)
        elif need.aim in (Aim.CLUE, Aim.CELL, Aim.OUTLINE) and ways.bit_count() <= 2 * MAX_WAYS:
            yield from _what_stands_there(survey, need, ways, limit)


def _is_news(survey: Survey, mark: Mark) -> bool:
    if isinstance(mark, CellMark):
        return bool(survey.known.view[survey.tables.index[mark.cell]] & ~bits_of(mark.pieces))
    assert isinstance(mark, Somewhere)
    known = survey.known
    sides = (SURE_SIDE.get(known.view[survey.tables.index[cell]]) for cell in mark.cells)
    is_marked = any(line.side is mark.side and line.cells <= mark.cells for line in known.lines)
    return mark.side not in sides and not is_marked


def _marking(
    survey: Survey, usual: Technique, need: Need, failing: int, marks: list[Mark], limit: int
) -> Iterator[Step]:
    news = tuple(mark for mark in marks if _is_news(survey, mark))
    if news and (cases := rule_out(survey, failing, limit)) is not None:
        yield Step(technique(survey, need, cases, usual), need, cases, marks=news, least_count=1)


def _what_stands_there(survey: Survey, need: Need, ways: int, limit: int) -> Iterator[Step]:
    tables = survey.tables
    for cell in need.cells:
        index = tables.index[cell]
        possible = 0
        for bit in (1 << place for place in members(survey.known.view[index])):
            if any(survey.standing_spots(ways & tables.showing(index, bit))):
                possible |= bit
        mark = mark_allowing(cell, possible) if possible else None
        if mark is None or (mark.content is Content.SHIP and not mark.heading):
            continue
        if mark.content is Content.NO_SHIP:
            usual = Technique.OPEN_WATER
        else:
            usual = Technique.HEADING if mark.heading else Technique.NOOK
        failing = ways & ~tables.showing(index, bits_of(mark.pieces))
        yield from _marking(survey, usual, need, failing, [mark], limit)


def _where_the_shooter_is(survey: Survey, need: Need, ways: int, limit: int) -> Iterator[Step]:
    """On one cell, or in one line, with no ship on the cells that its shot must cross."""
    assert need.side
    tables, target = survey.tables, survey.tables.index[need.cells[0]]
    possible = posts(tables, survey.known.mode, survey.known.view, target)
    held = [post for post in possible if any(survey.standing_spots(ways & tables.showing(*post)))]
    if len({shooter for _, shooter in held}) != 1:
        return  # it may be in the row or in the column
    marks: list[Mark] = []
    if len(held) == 1:
        shooter = mark_allowing(tables.cells[held[0].cell], held[0].shooter)
        assert shooter
        marks.append(shooter)
    else:
        marks.append(Somewhere(need.side.enemy, frozenset(tables.cells[at] for at, _ in held)))
    cells = {post for post, _ in held}
    for ray in tables.rays[target]:
        if cells <= set(ray.cells):
            crossed = takewhile(lambda cell: cell not in cells, ray.cells)
            marks += [CellMark(tables.cells[cell], Content.NO_SHIP) for cell in crossed]
    failing = ways
    for post in held:
        failing &= ~tables.showing(*post)
    is_point_blank = len(held) == 1 and not any(_is_news(survey, mark) for mark in marks[1:])
    usual = Technique.SHOOTER if is_point_blank else Technique.CLEAR_LINE
    yield from _marking(survey, usual, need, failing, marks, limit)


def _where_the_shield_is(survey: Survey, need: Need, ways: int, limit: int) -> Iterator[Step]:
    assert need.side
    tables, friends = survey.tables, SHIPS_OF[need.side]
    shooter, target = (tables.index[cell] for cell in need.cells)
    ray = next(ray.cells for ray in tables.rays[shooter] if target in ray.cells)
    between = ray[: ray.index(target)]
    left = survey.standing(ways)
    if any(left & tables.showing(cell, ROCK) for cell in between):
        return  # a ship tile's rock may be the shield, and no mark says that
    held = [cell for cell in between if left & tables.showing(cell, friends)]
    if len(held) == 1:
        mark = CellMark(tables.cells[held[0]], Content(need.side))
        failing = ways & ~tables.showing(held[0], friends)
        yield from _marking(survey, Technique.SHIELD, need, failing, [mark], limit)
