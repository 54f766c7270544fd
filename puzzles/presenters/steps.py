"""A step of reasoning, in words."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.cells import Cell
from ..engine.errors import Budget
from ..engine.marks import Berth, CellMark, Content, Mark, Outline
from ..engine.reasoning.fire import fires_back, posts
from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.likeness import Kind, Likeness, likeness
from ..engine.reasoning.planner import BUDGET
from ..engine.reasoning.steps import Aim, Case, Need, Step
from ..engine.reasoning.survey import Survey
from ..engine.tiles import Laid
from . import reasons
from .marks import in_words
from .reasons import area, either, listed, names, tiles_of, would

MAX_TEXT = 300
"""Characters in what one step, or one look at it, says."""


def fits(sentences: Sequence[str]) -> bool:
    return len(" ".join(sentences)) <= MAX_TEXT


def tile_at(laid: Laid) -> str:
    """For a reader who has no picture."""
    said = {"tile": laid.tile, "cell": laid.at.name, "turn": laid.turn}
    return _("%(tile)s at %(cell)s, turn %(turn)s") % said


@dataclass(frozen=True)
class Telling:
    """A step, with the board that it starts from."""

    known: Knowledge
    step: Step

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.known, Budget(BUDGET))

    @cached_property
    def ways(self) -> tuple[Laid, ...]:
        return self.known.ways(self.survey.ways_to(self.step.need))

    @property
    def is_about_ships(self) -> bool:
        """Whether it finds a fact about ships, and not where a tile lies."""
        return any(not isinstance(mark, Outline | Berth) for mark in self.step.marks)

    def likeness(self, case: Case) -> Likeness:
        return likeness(self.survey, self.step.need, case)

    def where(self) -> str:
        if self.is_about_ships and self.step.need.aim in (Aim.CELL, Aim.CLUE, Aim.OUTLINE):
            cell = min(self.step.marks[0].cells)
            return _("Look at %(cell)s: what can stand there?") % {"cell": cell.name}
        return reasons.where(self.step.need)

    def opening(self) -> str:
        """What is needed, and what might provide it."""
        need = self.step.need
        if not self.ways:
            return _("There is no way to %(aim)s.") % {"aim": reasons.aim(need)}
        if need.aim is Aim.SHOOTER and self.is_about_ships:
            tables, live = self.known.tables, self.known.live
            every = posts(tables, self.known.mode, self.known.view, tables.index[need.cells[0]])
            cells = [tables.cells[post.cell] for post in every if tables.showing(*post) & live]
            text = _("A tile can hit %(ship)s only from %(cells)s.")
            ship = reasons.the_ship(need.side, need.cells[0])
            return text % {"ship": ship, "cells": either(names(cells))}
        return reasons.candidates(need, self.ways)

    def principle(self) -> str:
        """The rule behind a need that is about a shot."""
        need = self.step.need
        if need.aim is Aim.SHIELD:
            return _("Only a friend in between can stop that shot.")
        return raking(self.known, need)

    def plain_reason(self) -> str:
        """For a step in which no way that fits has to be ruled out."""
        step = self.step
        if not self.ways or (self.is_about_ships and step.need.aim is Aim.SHOOTER):
            return self.opening()
        said = {"aim": reasons.aim(step.need), "tiles": either(tiles_of(self.ways))}
        if self.is_about_ships:
            text = _("Every way to %(aim)s puts %(facts)s.")
            return text % (said | {"facts": facts(step.marks)})
        if step.need.aim is Aim.OUTLINE and step.place:
            return _("Only one way to %(aim)s agrees with the clues and marks.") % said
        if step.need.aim is Aim.TILE and step.place:
            text = _("Tile %(tiles)s has only one place left.")
        elif step.need.aim is Aim.TILE:
            text = _("Tile %(tiles)s has only one outline left, whatever its turn.")
        elif step.place:
            text = _("Only tile %(tiles)s can %(aim)s, and in only one way.")
        else:
            text = _("Only tile %(tiles)s can %(aim)s, and in only one outline.")
        return text % said

    def no_other_fits(self) -> str:
        if self.known.is_bare:
            return _("Any other way would stick out or overlap.")
        return _("Any other way would stick out, overlap, or go against a clue or a mark.")

    def others_fail(self) -> str:
        text = ngettext(
            "The other ways fail, in %(count)s case.",
            "The other ways fail, in %(count)s cases.",
            self.step.count,
        )
        return text % {"count": self.step.count}

    def conclusion(self) -> str:
        step = self.step
        if step.place:
            return _("So lay %(tile)s.") % {"tile": tile_at(step.place)}
        if not step.marks:
            return _("So that is a dead end.")
        mark = step.marks[0]
        if isinstance(mark, Outline | Berth):
            tiles = tiles_of(self.known.filling(mark))
            said = {"tiles": either(tiles), "area": area(mark.cells)}
            return _("So tile %(tiles)s lies on %(area)s, one way or another.") % said
        return _("So mark %(facts)s.") % {"facts": facts(step.marks)}

    def subject(self, case: Case) -> str:
        """The ways of a case, for a reader who has no picture."""
        alike = self.likeness(case)
        said = {"tiles": either(tiles_of(case.ways)), "count": len(case.ways)}
        if alike.kind is Kind.WAY:
            return f"{tile_at(case.ways[0])},"
        if case.chain:
            return _("%(tiles)s on %(area)s") % (said | {"area": area(alike.cells)})
        if alike.kind is Kind.ELSEWHERE:
            return _("%(tiles)s, anywhere else,") % said
        if alike.kind is Kind.OUTLINE:
            text = _("%(tiles)s on %(area)s, however it turns,")
            return text % (said | {"area": area(alike.cells)})
        if alike.ship:
            return _("Any way with %(mark)s") % {"mark": in_words(alike.ship)}
        if alike.kind is Kind.COVER:
            return _("Any way over %(area)s") % {"area": area(alike.cells)}
        earlier = self.step.cases[: self.step.cases.index(case)]
        if any(one.reason == case.reason for one in earlier):
            return _("%(tiles)s, in %(count)s more ways,") % said
        return _("%(tiles)s, in %(count)s ways,") % said

    def told(self, case: Case, is_full: bool = False) -> str:
        """A case, as one sentence."""
        need = case.reason.need
        if need and need.aim is Aim.SHOOTER and self.likeness(case).ship:
            return would(self.subject(case), [_("leave that ship out of reach")])
        return would(self.subject(case), [fault(self.known, case, is_full)])

    def details(self) -> Iterator[str]:
        """Every case in full, and a what-if link by link."""
        for case in self.step.cases:
            yield self.told(case)
            for link in links(self.known, case):
                yield _("Then: %(step)s") % {"step": link.text()}

    def text(self) -> str:
        """The whole step, as fully as there is room for."""
        tellings = list(self._tellings())
        return " ".join(next((one for one in tellings if fits(one)), tellings[-1]))

    def _tellings(self) -> Iterator[list[str]]:
        """The fullest first."""
        cases, end = self.step.cases, self.conclusion()
        principle = [self.principle()] if self.principle() else []
        if not cases:
            yield [self.plain_reason(), *principle, end]
            yield [self.plain_reason(), end]
            return
        opening = self.opening()
        for is_full in (True, False):
            told = [self.told(case, is_full) for case in cases]
            yield [opening, *principle, *told, end]
            yield [opening, *told, end]
        faults = [fault(self.known, case) for case in cases]
        yield [opening, would(_("Any other way"), faults), end]
        yield [opening, self.others_fail(), end]


def tellings(known: Knowledge, steps: Sequence[Step]) -> Iterator[Telling]:
    for step in steps:
        yield Telling(known, step)
        known = known.after(step)


def links(known: Knowledge, case: Case) -> Iterator[Telling]:
    """What would follow from a what-if's ways."""
    if case.chain:
        yield from tellings(known.supposing(known.options(case.ways)), case.chain)


def fault(known: Knowledge, case: Case, is_full: bool = False) -> str:
    """What is wrong with a case's ways, to follow "would"."""
    if not case.chain:
        return reasons.fault(case.reason)
    *forced, end = links(known, case)
    said = {"aim": reasons.aim(end.step.need)}
    if is_full and end.step.cases:
        said["fail"] = either(dict.fromkeys(reasons.fault(one.reason) for one in end.step.cases))
        ending = _("leave a dead end: any way to %(aim)s would %(fail)s") % said
    elif end.step.cases:
        ending = _("spoil every way to %(aim)s") % said
    else:
        ending = _("leave no way to %(aim)s") % said
    supposed = known.tables.tileset.pieces(case.ways[0]).keys()
    others = [link for link in forced if not _fills(link, supposed)]
    if others:
        text = _("force %(tiles)s, and then %(fail)s")
        ending = text % {"tiles": _forced(others), "fail": ending}
    if len(others) < len(forced):
        text = _("have only one way to lie, %(fail)s")
        if not others:
            text = _("have only one way to lie, and then %(fail)s")
        ending = text % {"fail": ending}
    return ending


def _fills(link: Telling, cells: Set[Cell]) -> bool:
    place = link.step.place
    return place is not None and link.known.tables.tileset.pieces(place).keys() == cells


def _forced(forced: Sequence[Telling]) -> str:
    """By letter, unless a list of "B/D" and the like would be hard to read."""
    tiles = list(dict.fromkeys(map(forced_tile, forced)))
    if len(tiles) > 1 and any("/" in tile for tile in tiles):
        return _("%(count)s more tiles") % {"count": len(tiles)}
    return ngettext("tile %(tiles)s", "tiles %(tiles)s", len(tiles)) % {"tiles": listed(tiles)}


def forced_tile(link: Telling) -> str:
    """Its letter, or those of the tiles that could fill its outline: "B/D"."""
    if link.step.place:
        return link.step.place.tile
    mark = link.step.marks[0]
    assert isinstance(mark, Outline | Berth)
    return "/".join(tiles_of(link.known.filling(mark)))


def raking(known: Knowledge, need: Need) -> str:
    """Why a ship cannot be hit from its sides, if it cannot."""
    if need.aim is not Aim.SHOOTER:
        return ""
    if fires_back(known.mode, known.view[known.tables.index[need.cells[0]]]):
        return _("It must be hit from ahead or behind, or it would hit back.")
    return ""


def facts(marks: Sequence[Mark]) -> str:
    """As a phrase: "a pirate on b3, and no ship on c3 or d3"."""
    empty = [
        mark.cell
        for mark in marks
        if isinstance(mark, CellMark) and mark.content is Content.NO_SHIP
    ]
    phrases = [in_words(mark) for mark in marks if mark.cells.isdisjoint(empty)]
    if empty:
        phrases.append(_("no ship on %(cells)s") % {"cells": either(names(empty))})
    return listed(phrases)
