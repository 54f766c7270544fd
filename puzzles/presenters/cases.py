"""One case of a step, as a run of pictures: first the whole, then each thing to check in it."""

from collections.abc import Iterator
from copy import deepcopy

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.likeness import Kind, Likeness, ships_at_fault
from ..engine.reasoning.steps import Aim, Case, Fault, Reason
from ..engine.tiles import Laid
from . import reasons
from .advice import Advice, post_cells
from .marks import in_words
from .reasons import either, listed, names, tiles_of, would
from .steps import Telling, fault, fits, forced_tile, links, raking


def scenes(telling: Telling, case: Case, base: Advice) -> list[Advice]:
    """Each is drawn over `base`."""
    known, alike = telling.known, telling.likeness(case)
    if case.chain:
        return what_if(known, case, _supposed(known, case, base), _subject(case))
    if alike.kind is Kind.OUTLINE and not ships_at_fault(case.reason):
        shown = _supposed(known, case, base)
        shown.sentences.append(would(_subject(case), [reasons.fault(case.reason)]))
        shown.draw_fault(known, case.reason)
        return [shown]
    first = one_way(known, case.ways[0], case.reason, base, _likewise(case, alike))
    if len(case.ways) == 1:
        return [first]
    return [first, *(one_way(known, way, case.reason, base) for way in case.ways[1:])]


def _subject(case: Case) -> str:
    if len(case.ways) == 1:
        return _("Tile %(tile)s, as drawn,") % {"tile": case.ways[0].tile}
    return _("Tile %(tiles)s here, however it turns,") % {"tiles": either(tiles_of(case.ways))}


def _supposed(known: Knowledge, case: Case, base: Advice) -> Advice:
    """With the case's one way drawn, or else the outline that its ways share."""
    shown = deepcopy(base)
    if len(case.ways) == 1:
        shown.draw_tile(known, "tried", case.ways[0])
    else:
        cells = known.tables.tileset.pieces(case.ways[0])
        shown.draw_outline("tried", cells, "/".join(tiles_of(case.ways)))
    return shown


def _likewise(case: Case, alike: Likeness) -> str:
    """Which other ways fail as the first does."""
    if alike.kind is Kind.WAY:
        return ""
    if alike.kind is Kind.OUTLINE:
        text = _("So would tile %(tiles)s at any turn in this outline.")
        return text % {"tiles": either(tiles_of(case.ways))}
    if alike.ship:
        return _("So would any way with %(mark)s.") % {"mark": in_words(alike.ship)}
    if alike.kind is Kind.COVER:
        return _("So would any way that covers %(cells)s.") % {"cells": listed(names(alike.cells))}
    others = case.ways[1:]
    text = ngettext(
        "So would one more way, with tile %(tiles)s.",
        "So would %(count)s more ways, with tile %(tiles)s.",
        len(others),
    )
    return text % {"count": len(others), "tiles": either(tiles_of(others))}


def one_way(known: Knowledge, way: Laid, reason: Reason, base: Advice, more: str = "") -> Advice:
    shown = deepcopy(base)
    shown.draw_tile(known, "tried", way)
    subject = _("Tile %(tile)s, as drawn,") % {"tile": way.tile}
    tell_fault(known.with_tile(known.number(way)), reason, shown, subject, more)
    return shown


def tell_fault(
    after: Knowledge, reason: Reason, shown: Advice, subject: str, more: str = ""
) -> None:
    """`after` has the way that fails laid on it."""
    shown.draw_fault(after, reason)
    sentences = [would(subject, [reasons.fault(reason)]), *filter(None, [more])]
    for aside in _asides(after, reason):
        if fits([*sentences, aside]):
            sentences.append(aside)
    # What has gone before gives way to the fault itself.
    shown.sentences = [*shown.sentences, *sentences]
    if not fits(shown.sentences):
        shown.sentences = sentences


def _asides(known: Knowledge, reason: Reason) -> Iterator[str]:
    """What makes a fault of fire plain to the eye."""
    if reason.fault is not Fault.UNMET or not reason.need:
        return
    need = reason.need
    if need.aim is Aim.SHIELD:
        yield _("No tile could put a friend in between.")
    elif need.aim is Aim.SHOOTER and need.side:
        if rule := raking(known, need):
            yield rule
        if cells := post_cells(known, need.cells[0]):
            text = _("No tile could put %(a_ship)s on %(cells)s, with its side to it.")
            yield text % {"a_ship": reasons.a_ship(need.side.enemy), "cells": either(names(cells))}
        else:
            yield _("No cell is left from which to hit it.")


def what_if(known: Knowledge, case: Case, supposed: Advice, subject: str) -> list[Advice]:
    """`supposed` has the case's ways drawn already."""
    *forced, end = links(known, case)
    moments: list[Advice] = []
    board = deepcopy(supposed)
    for link in (*forced, end):
        board.sentences = [_("Suppose so.")]
        moments += _moments(link, board)
        _draw_forced(link, board)
    whole = deepcopy(board)
    whole.lit = supposed.lit
    whole.draw_fault(end.known, Reason(Fault.UNMET, need=end.step.need))
    told = would(subject, [fault(known, case)])
    whole.sentences = [*supposed.sentences, told] if fits([*supposed.sentences, told]) else [told]
    whole.is_what_if = True
    return [whole, *moments]


def _moments(link: Telling, board: Advice) -> Iterator[Advice]:
    """Each way that fails on the way to a forced tile or to the dead end, and then that."""
    step, start = link.step, deepcopy(board)
    start.draw_need(link.known, step.need)
    start.sentences.append(link.opening())
    for case in step.cases:
        yield scenes(link, case, start)[0]
    shown = deepcopy(start)
    if step.place or step.marks:
        _draw_forced(link, shown)
        if step.cases:
            shown.sentences = [
                _("That leaves tile %(tile)s, as drawn.") % {"tile": forced_tile(link)}
            ]
        else:
            shown.sentences[-1] = link.plain_reason()
        yield shown
    elif not step.cases:
        dead_end = Reason(Fault.UNMET, need=step.need)
        shown.draw_fault(link.known, dead_end)
        shown.sentences += _asides(link.known, dead_end)
        yield shown


def _draw_forced(link: Telling, shown: Advice) -> None:
    if link.step.place:
        shown.draw_tile(link.known, "forced", link.step.place)
    for mark in link.step.marks:
        shown.draw_outline("forced", mark.cells, forced_tile(link))
