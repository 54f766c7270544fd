"""A hint at one of its stages: what it says, and what it draws on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.challenge import Challenge, Clue
from ..engine.marks import Berth, Mark, Outline
from ..engine.reasoning.hints import Hint, Mistake, Stage, Unexplained
from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.steps import Aim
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
        if stage is Stage.WHY and hint.case:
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
    laid, case, missed = mistake.laid, mistake.case, mistake.missed
    name = {"tile": laid.tile}
    subject = _("Tile %(tile)s, where it lies,") % name
    shown = Advice([], points(known.tables.tileset.pieces(laid)), takes_back=True)
    shown.name_tile(known, laid)
    if stage is Stage.WHERE:
        shown.sentences = [_("Tile %(tile)s is wrong as it lies.") % name]
    elif stage is Stage.MOVE:
        shown.sentences = [_("Take tile %(tile)s back, and try it another way.") % name]
    elif isinstance(missed, Clue):
        shown.sentences = [reasons.missed(laid, missed)]
        shown.faults = points([missed.cell])
    elif missed:
        text = _("Tile %(tile)s goes against a mark that is right: %(mark)s.")
        shown.sentences = [text % (name | {"mark": in_words(missed)})]
        shown.draw_facts(known, [missed])
    elif case and case.chain:
        shown = _pick(cases.what_if(known, case, shown, subject), look.detail)
    elif case:
        cases.tell_fault(known.with_tile(known.number(laid)), case.reason, shown, subject)
    else:
        shown.sentences = [
            _("Tile %(tile)s breaks no rule yet, but every way on from it fails.") % name,
            _("Without it, the next hint can show a surer start."),
        ]
    return shown


def _fade_others(shown: Advice, placement: Sequence[Laid], mistake: Mistake) -> None:
    """The reason stands on the right tiles alone."""
    kept = (*mistake.others, mistake.laid)
    shown.faded = tuple(laid.tile for laid in placement if laid not in kept)
    aside = _("Leave aside what is faded, which is wrong too.")
    if shown.faded and not shown.detail and fits([*shown.sentences, aside]):
        shown.sentences.append(aside)
