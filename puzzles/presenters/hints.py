"""A hint at one of its stages: what it says, and what it draws on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.challenge import Challenge, Clue
from ..engine.marks import Berth, Mark, Outline
from ..engine.reasoning.hints import Hint, Mistake, Stage, Unexplained
from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.steps import Aim, Step
from ..engine.tiles import Laid
from ..techniques import IDEAS
from . import cases, reasons
from .advice import Advice, points, post_cells
from .board import Mark as Point
from .marks import in_words
from .steps import Telling, fits, forced_tile


class Look(NamedTuple):
    """Which part of a reason the player has asked to see."""

    way: int = 1
    detail: int = 0


def checked(laid: int, wrong: int) -> str:
    """The answer to "right so far?"."""
    if wrong:
        return ngettext(
            "One of your tiles is not as it is in the solution.",
            "%(count)s of your tiles are not as they are in the solution.",
            wrong,
        ) % {"count": wrong}
    return ngettext("Yes: your tile is right.", "Yes: all %(count)s are right.", laid) % {
        "count": laid
    }


def advice(
    challenge: Challenge,
    placement: Sequence[Laid],
    hint: Hint,
    stage: Stage,
    look: Look | None = None,
    marks: Sequence[Mark] = (),
) -> Advice:
    """`marks` are those that the hint started from."""
    look = look or Look()
    if isinstance(hint, Mistake):
        shown = _on_mistake(Knowledge.of(challenge, hint.others, hint.marks), hint, stage, look)
        if stage is Stage.WHY and (hint.case or hint.steps):
            _fade_others(shown, placement, hint)
    elif isinstance(hint, Unexplained):
        shown = _on_unexplained(Knowledge.of(challenge, placement), hint, stage)
    else:
        shown = _on_step(Telling(Knowledge.of(challenge, placement, marks), hint), stage, look)
    if shown.ghosts:
        shown.clues = [Point.on(*clue) for clue in challenge.clues]
    return shown


def _on_step(telling: Telling, stage: Stage, look: Look) -> Advice:
    step = telling.step
    if stage is Stage.WHERE:
        shown = _lit(telling)
        shown.sentences = [telling.where()]
    elif stage is Stage.MOVE:
        shown = _concluded(telling)
    elif step.cases:
        way = min(max(look.way, 1), len(step.cases))
        shown = _pick(cases.scenes(telling, step.cases[way - 1], _opened(telling)), look.detail)
        shown.way, shown.ways = way, len(step.cases)
    else:
        shown = _plain(telling)
    shown.idea = IDEAS[step.technique]
    shown.only_marks = not step.place
    return shown


def _pick(scenes: list[Advice], detail: int) -> Advice:
    detail = min(detail, len(scenes) - 1)
    shown = scenes[detail]
    shown.detail, shown.details = detail, len(scenes) - 1
    shown.is_what_if = scenes[0].is_what_if
    return shown


def _lit(telling: Telling) -> Advice:
    """Where to look."""
    known, step = telling.known, telling.step
    shown = Advice([])
    shown.draw_need(known, step.need)
    if step.need.aim is Aim.TILE:
        shown.lit = points(known.tables.tileset.pieces(*telling.ways))
    elif step.need.aim is Aim.OUTLINE and telling.is_about_ships:
        shown.lit = points(step.marks[0].cells)
    return shown


def _opened(telling: Telling) -> Advice:
    """What each of the cases is drawn over."""
    shown = Advice([telling.opening()])
    shown.show_spares(telling.known, telling.ways)
    if telling.step.need.aim is not Aim.OUTLINE:  # the way that is tried fills it
        shown.draw_need(telling.known, telling.step.need)
    return shown


def _plain(telling: Telling) -> Advice:
    step, shown = telling.step, _lit(telling)
    shown.sentences = [telling.plain_reason()]
    shown.show_spares(telling.known, telling.ways)
    has_no_rivals = not telling.is_about_ships and step.need.aim is not Aim.OUTLINE
    for more in (telling.principle(), telling.no_other_fits() if has_no_rivals else ""):
        if more and fits([*shown.sentences, more]):
            shown.sentences.append(more)
    if step.need.aim is Aim.SHOOTER:
        shown.posts = points(post_cells(telling.known, step.need.cells[0]))
    if len(tiles := reasons.tiles_of(telling.ways)) == 1:
        shown.tile = tiles[0]
    return shown


def _concluded(telling: Telling) -> Advice:
    step = telling.step
    if step.place:
        shown = _move(telling.known, step.place)
        if step.cases:
            shown.sentences.insert(0, _("That leaves one way."))
        return shown
    shown = Advice([telling.conclusion()])
    mark = step.marks[0]
    if isinstance(mark, Outline | Berth):
        shown.draw_outline("move", mark.cells, forced_tile(telling))
        shown.tile = mark.tile if isinstance(mark, Outline) else ""
    else:
        shown.draw_facts(telling.known, step.marks)
        shown.lit = points(cell for mark in step.marks for cell in mark.cells)
    return shown


def _move(known: Knowledge, laid: Laid) -> Advice:
    said = {"tile": laid.tile, "cells": reasons.area(known.tables.tileset.pieces(laid))}
    shown = Advice([_("Tile %(tile)s goes on %(cells)s, turned as drawn.") % said], tile=laid.tile)
    shown.draw_tile(known, "move", laid)
    return shown


def _on_unexplained(known: Knowledge, hint: Unexplained, stage: Stage) -> Advice:
    if stage is Stage.MOVE:
        return _move(known, hint.place)
    text = _("This board is too hard to explain, but the next hint can show a tile.")
    return Advice([text], points(known.tables.tileset.pieces(hint.place)))


def _on_mistake(known: Knowledge, mistake: Mistake, stage: Stage, look: Look) -> Advice:
    name = {"tile": mistake.laid.tile}
    shown = _pointing_at(known, mistake.laid)
    if stage is Stage.WHERE:
        shown.sentences = [_("Tile %(tile)s is wrong as it lies.") % name]
    elif stage is Stage.MOVE:
        shown.sentences = [_("Take tile %(tile)s back, and try it another way.") % name]
    elif mistake.steps:
        shown = _in_steps(known, mistake, look)
    else:
        shown = _ruled_out(known, mistake, look.detail)
    shown.takes_back = True
    return shown


def _pointing_at(known: Knowledge, laid: Laid) -> Advice:
    shown = Advice([], points(known.tables.tileset.pieces(laid)))
    shown.name_tile(known, laid)
    return shown


def _ruled_out(known: Knowledge, mistake: Mistake, detail: int) -> Advice:
    """`known` has all that the mistake's steps find."""
    laid, case, missed = mistake.laid, mistake.case, mistake.missed
    name = {"tile": laid.tile}
    subject = _("Tile %(tile)s, where it lies,") % name
    shown = _pointing_at(known, laid)
    if isinstance(missed, Clue):
        shown.sentences = [reasons.missed(laid, missed)]
        shown.faults = points([missed.cell])
    elif missed:
        _tell_clash(known, mistake, missed, shown)
    elif case and case.chain:
        shown = _pick(cases.what_if(known, case, shown, subject), detail)
    elif case:
        cases.tell_fault(known.with_tile(known.number(laid)), case.reason, shown, subject)
    else:
        text = _("This board is too hard to explain, but tile %(tile)s is not as in its solution.")
        shown.sentences = [text % name]
    return shown


def _tell_clash(known: Knowledge, mistake: Mistake, missed: Mark | Laid, shown: Advice) -> None:
    laid, pieces = mistake.laid, known.tables.tileset.pieces
    cells = frozenset(pieces(missed)) if isinstance(missed, Laid) else missed.cells
    shared = cells.intersection(pieces(laid))
    is_same_tile = isinstance(missed, Laid | Outline) and missed.tile == laid.tile
    said = {"tile": laid.tile}
    if not shared and not is_same_tile:
        text = _("Tile %(tile)s cannot lie here: every tile of its shape is needed elsewhere.")
    elif isinstance(missed, Laid) and is_same_tile:
        text = _("So tile %(tile)s belongs on %(cells)s, turned as drawn, and not as you laid it.")
        said["cells"] = reasons.area(cells)
    elif isinstance(missed, Laid):
        text = _("So tile %(tile)s cannot lie here: tile %(other)s needs %(cells)s.")
        said |= {"other": missed.tile, "cells": reasons.listed(reasons.names(shared))}
    elif mistake.steps:
        text = _("So tile %(tile)s goes against what the steps found: %(mark)s.")
        said["mark"] = in_words(missed)
    else:
        text = _("Tile %(tile)s goes against a mark that is right: %(mark)s.")
        said["mark"] = in_words(missed)
    shown.sentences = [text % said]
    if mistake.steps:
        shown.faults = [] if is_same_tile else points(shared)
        shown.lit = [point for point in shown.lit if point not in shown.faults]
    elif not isinstance(missed, Laid):
        shown.draw_facts(known, [missed])


def _in_steps(known: Knowledge, mistake: Mistake, look: Look) -> Advice:
    """First the tile is set aside, then come the steps, and last it is ruled out."""
    laid, last = mistake.laid, len(mistake.steps) + 2
    way = min(max(look.way, 1), last)
    taken = mistake.steps[: max(way - 2, 0)]
    for step in taken:
        known = known.after(step)
    if way == 1:
        shown = _pointing_at(known, laid)
        text = _("Tile %(tile)s breaks no rule yet. Set it aside, and the next steps rule it out.")
        shown.sentences = [text % {"tile": laid.tile}]
    elif way == last:
        shown = _ruled_out(known, mistake, look.detail)
    else:
        shown = _whole_step(Telling(known, mistake.steps[way - 2]), look.detail)
        shown.faded = (laid.tile,)
    _draw_found(known, taken, shown)
    shown.way, shown.ways, shown.is_in_steps = way, last, True
    return shown


def _whole_step(telling: Telling, detail: int) -> Advice:
    """What it finds, and then each of its cases to look through."""
    step, whole = telling.step, _concluded(telling)
    if step.cases:
        why = [telling.opening(), telling.others_fail()]
    else:
        why = [telling.plain_reason(), *filter(None, [telling.principle()])]
    found = whole.sentences[-1]
    whole.sentences = [*why, found] if fits([*why, found]) else [why[0], found]
    whole.lit = whole.lit or points(step.need.cells)
    opened = _opened(telling)
    scenes = [scene for case in step.cases for scene in cases.scenes(telling, case, opened)]
    shown = _pick([whole, *scenes], detail)
    shown.idea = IDEAS[step.technique]
    return shown


def _draw_found(known: Knowledge, steps: Sequence[Step], shown: Advice) -> None:
    """What these steps found goes under all else, as none of it is on the player's board."""
    found = Advice([])
    places = [step.place for step in steps if step.place]
    for place in places:
        found.draw_tile(known, "found", place)
    covered = known.tables.tileset.pieces(*places).keys()
    marks = [mark for step in steps for mark in step.marks if not mark.cells <= covered]
    shown.ghosts = found.ghosts + shown.ghosts
    shown.names = found.names + shown.names
    if marks:
        shown.draw_facts(known, marks)


def _fade_others(shown: Advice, placement: Sequence[Laid], mistake: Mistake) -> None:
    """The reason stands on the right tiles alone."""
    kept = (*mistake.others, mistake.laid)
    others = tuple(laid.tile for laid in placement if laid not in kept)
    shown.faded += others
    aside = _("Leave aside what is faded, which is wrong too.")
    is_first_look = not shown.detail and shown.way <= 1
    if others and is_first_look and fits([*shown.sentences, aside]):
        shown.sentences.append(aside)
