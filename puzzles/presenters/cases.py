"""One case of a step, as a run of pictures: first the whole, then each thing to check in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.likeness import Kind, Likeness, ships_at_fault
from ..engine.reasoning.steps import Aim, Case, Fault, Reason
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
    if alike.kind is Kind.ELSEWHERE:
        shown = deepcopy(base)
        subject = _("Tile %(tiles)s, anywhere else,") % {"tiles": either(tiles_of(case.ways))}
        tell_fault(known, case.reason, shown, subject)
        return [shown]
    first, *others = _parts(telling, case)
    more = _likewise(case, alike, others) if others else ""
    return [_part(known, first, base, more), *(_part(known, part, base) for part in others)]


def _parts(telling: Telling, case: Case) -> Iterator[Case]:
    """What gets a picture each: a whole outline where the turn does not matter, or else a way."""
    known, reason = telling.known, case.reason
    by_outline = defaultdict(list)
    for way in case.ways:
        by_outline[frozenset(known.tables.tileset.pieces(way))].append(way)
    ships = ships_at_fault(reason)
    for cells, ways in by_outline.items():
        whole = replace(case, ways=tuple(ways))
        is_whole = cells.isdisjoint(ships) and telling.likeness(whole).kind is Kind.OUTLINE
        if is_whole and ships:  # a ship of the tile may be what blocks a line of fire
            posts = post_cells(known.supposing(known.options(ways)), ships[0])
            laid = (known.with_tile(known.number(way)) for way in ways)
            is_whole = all(post_cells(after, ships[0]) == posts for after in laid)
        yield from [whole] if is_whole else (replace(case, ways=(way,)) for way in ways)


def _part(known: Knowledge, part: Case, base: Advice, more: str = "") -> Advice:
    shown = _supposed(known, part, base)
    tell_fault(known.supposing(known.options(part.ways)), part.reason, shown, _subject(part), more)
    return shown


def _subject(case: Case) -> str:
    said = {"tile": case.ways[0].tile, "tiles": either(tiles_of(case.ways))}
    if len(case.ways) == 1:
        return _("Tile %(tile)s, as drawn,") % said
    if case.chain:
        return _("Tile %(tiles)s in this outline") % said
    return _("Tile %(tiles)s here, however it turns,") % said


def _supposed(known: Knowledge, case: Case, base: Advice) -> Advice:
    """With the case's one way drawn, or else the outline that its ways share."""
    shown = deepcopy(base)
    if len(case.ways) == 1:
        shown.draw_tile(known, "tried", case.ways[0])
    else:
        cells = known.tables.tileset.pieces(case.ways[0])
        shown.draw_outline("tried", cells, "/".join(tiles_of(case.ways)))
    return shown


def _likewise(case: Case, alike: Likeness, parts: Sequence[Case]) -> str:
    """Which other ways fail as the first does. `parts` are those others."""
    if alike.kind is Kind.OUTLINE:
        text = _("So would tile %(tiles)s at any turn in this outline.")
        return text % {"tiles": either(tiles_of(case.ways))}
    if alike.ship:
        return _("So would any way with %(mark)s.") % {"mark": in_words(alike.ship)}
    if alike.kind is Kind.COVER:
        return _("So would any way that covers %(cells)s.") % {"cells": listed(names(alike.cells))}
    others = [way for part in parts for way in part.ways]
    text = ngettext(
        "So would one more way, with tile %(tiles)s.",
        "So would %(count)s more ways, with tile %(tiles)s.",
        len(others),
    )
    return text % {"count": len(others), "tiles": either(tiles_of(others))}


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
            text = _("Given the clues and marks, no tile left can fire at it from %(cells)s.")
            yield text % {"cells": either(names(cells))}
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
    start.show_spares(link.known, link.ways)
    start.sentences.append(link.opening())
    for case in step.cases:
        every = scenes(link, case, start)
        # Where the words name what the ways share, one picture stands for them all.
        yield from every if link.likeness(case).kind is Kind.SEVERAL else every[:1]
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
