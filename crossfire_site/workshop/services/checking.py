"""Checking a challenge: how many solutions it has, and then its level or its likely slips."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from crossfire_site.hosting.side_processes import SideProcess, processor_limit
from puzzles.engine import notation
from puzzles.engine.cells import Cell
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.errors import GaveUp
from puzzles.engine.slips import Kind, Slip, possible_slips, telling_cells
from puzzles.engine.solver import Solution, solve
from puzzles.presenters.editor import MAX_COUNTED
from puzzles.selectors.reasoning import grade_of, solutions_of

from .. import limits
from ..models import OwnChallenge, Verdict

SLIP_BUDGET = 20_000
MAX_SLIPS = 6


Result = TypeVar("Result")

_solving = SideProcess()


@dataclass(frozen=True)
class Findings:
    verdict: Verdict = Verdict.UNKNOWN
    solution: Solution | None = None
    level: str = ""
    count: int = 0
    """Of its solutions. Past MAX_COUNTED, or if `has_more`, it is a lower bound."""
    has_more: bool = False
    telling: tuple[Cell, ...] = ()
    """Where one more clue would leave one solution."""
    slips: tuple[Slip, ...] = ()
    tried: int = 0
    possible: int = 0
    """How many slips there are to try."""

    @property
    def is_complete(self) -> bool:
        return self.verdict != Verdict.UNKNOWN and self.tried >= self.possible

    @classmethod
    def of(cls, row: OwnChallenge) -> "Findings":
        stored = dict(row.findings)
        return cls(
            verdict=Verdict(row.verdict),
            solution=row.answer if row.solution else None,
            level=row.level,
            telling=tuple(map(Cell.parse, stored.pop("telling", []))),
            slips=tuple(map(_read_slip, stored.pop("slips", []))),
            **stored,
        )

    def as_fields(self) -> dict[str, Any]:
        """Of an `OwnChallenge`."""
        findings = {
            **{name: getattr(self, name) for name in ("count", "has_more", "tried", "possible")},
            "telling": [cell.name for cell in self.telling],
            "slips": [_write_slip(slip) for slip in self.slips],
        }
        return {
            "verdict": self.verdict,
            "solution": self.solution and notation.write_placement(self.solution),
            "level": self.level,
            "findings": {} if self.solution else findings,
        }


def _write_slip(slip: Slip) -> dict[str, Any]:
    return {
        "kind": slip.kind.value,
        "meant": notation.write_challenge(slip.meant, {}),
        "cells": [cell.name for cell in slip.cells],
        "tile": slip.tile,
    }


def _read_slip(data: dict[str, Any]) -> Slip:
    meant = notation.read_challenge(data["meant"], {})
    return Slip(Kind(data["kind"]), meant, tuple(map(Cell.parse, data["cells"])), data["tile"])


def check(
    puzzle: Puzzle, known: Findings, doubts_tiles: bool, must_stop: Callable[[], bool] = bool
) -> Findings:
    """Go on from what is known, until all is or it must stop."""
    if known.verdict == Verdict.UNKNOWN:
        known = _counted(puzzle)
    if known.verdict not in (Verdict.NONE, Verdict.SEVERAL):
        return known
    slips = possible_slips(puzzle, doubts_tiles)
    known = replace(known, possible=len(slips))
    for slip in slips[known.tried :]:
        if len(known.slips) == MAX_SLIPS:
            return replace(known, tried=len(slips))
        if not _is_explained(slip, known) and _is_sound(slip.meant):
            known = replace(known, slips=(*known.slips, slip))
        known = replace(known, tried=known.tried + 1)
        if must_stop():
            break
    return known


def _counted(puzzle: Puzzle) -> Findings:
    found = solutions_of(puzzle)
    if found is None:
        return Findings(Verdict.TOO_HARD)
    if not found:
        return Findings(Verdict.NONE)
    if len(found) == 1:
        return Findings(Verdict.SOUND, found[0], grade_of(puzzle).level.value)
    every = solutions_of(puzzle, MAX_COUNTED + 1)
    if every is None or len(every) > MAX_COUNTED:
        return Findings(Verdict.SEVERAL, count=len(every or found), has_more=True)
    return Findings(Verdict.SEVERAL, count=len(every), telling=tuple(telling_cells(puzzle, every)))


def _is_explained(slip: Slip, known: Findings) -> bool:
    """Of course a clue can be dropped, if it has been found to be of the wrong colour or cell."""
    suspects = {found.cells[0] for found in known.slips if found.cells}
    return slip.kind is Kind.EXTRA_CLUE and slip.cells[0] in suspects


def _is_sound(puzzle: Puzzle) -> bool:
    try:
        return len(solve(puzzle, 2, SLIP_BUDGET)) == 1
    except GaveUp:
        return False


def quickly(job: Callable[..., Result], *arguments: Any) -> Result:
    """Raises OutOfTime. The job must not use the database."""
    return _solving.run(_limited, job, *arguments)


def _limited(job: Callable[..., Result], *arguments: Any) -> Result:
    with processor_limit(limits.QUICK_SECONDS):
        return job(*arguments)
