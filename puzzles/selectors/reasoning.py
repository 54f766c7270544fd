"""What the solver and the reasoner say of a board, within what a request can wait for."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from crossfire_site.hosting.side_processes import SideProcess

from .. import techniques
from ..engine import notation, pencil
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level
from ..engine.errors import GaveUp
from ..engine.marks import Mark
from ..engine.reasoning import hints as reasoning
from ..engine.reasoning import planner
from ..engine.reasoning.grading import Grade, grade
from ..engine.reasoning.steps import Step
from ..engine.solver import Solution, solve
from ..lessons import LESSONS
from ..models import Challenge, Progress
from ..playable import Playable

REQUEST_BUDGET = 100_000
"""How many placements a search or a piece of reasoning may try while someone waits for a page."""

MAX_MENDED = 3
"""How many wrong marks one hint takes. To name a board full of guesses would fill the page."""


_hint = lru_cache(maxsize=512)(reasoning.hint)  # its three stages ask for the same one
_reasoning = SideProcess()


CONTENT_FIELDS = "mode", "islands", "clues", "fingerprint", "solution", "level", "graded"
"""What `fill` and `set_level` give a row."""


@lru_cache(maxsize=512)
def _aside(job: Callable[..., Any], *arguments: Any) -> Any:
    return _reasoning.run(job, *arguments)


def next_hint(playable: Playable, progress: Progress) -> reasoning.Hint | None:
    known = right_marks(playable, progress)
    hint = partial(_aside, reasoning.hint) if playable.is_homemade else _hint
    return hint(playable.puzzle, progress.laid, playable.answer, REQUEST_BUDGET, known)


def right_marks(playable: Playable, progress: Progress) -> tuple[Mark, ...]:
    """Those that a hint starts from."""
    return pencil.right_marks(playable.puzzle, progress.sheet.marks, playable.answer)


def wrong_marks(playable: Playable, progress: Progress) -> list[Mark]:
    sheet = progress.sheet
    return pencil.wrong_marks(playable.puzzle, sheet.marks, sheet.placement, playable.answer)


def marks_to_mend(playable: Playable, progress: Progress) -> list[Mark]:
    """The wrong marks that the next hint names and rubs out. A wrong tile comes first."""
    if not progress.marks or reasoning.wrong_tiles(playable.puzzle, progress.laid, playable.answer):
        return []
    return wrong_marks(playable, progress)[:MAX_MENDED]


@lru_cache(maxsize=128)
def steps_of(puzzle: Puzzle) -> list[Step]:
    """The reasoning path, or nothing if it is too hard to find."""
    try:
        return planner.path(puzzle, REQUEST_BUDGET)
    except GaveUp:
        return []


def walk_of(playable: Playable) -> list[Step]:
    """Its `steps_of`, for a page."""
    if playable.is_homemade:
        return list(_aside(steps_of, playable.puzzle))
    return steps_of(playable.puzzle)


def hardest_technique(playable: Playable) -> str:
    """Or the one that it was made to teach. Nothing, for a lesson's board or a homemade one."""
    if idea := techniques.BY_NUMBER.get(playable.number or 0):
        return idea.technique
    if playable.is_homemade or playable.number in LESSONS:
        return ""
    hardest = max(steps_of(playable.puzzle), key=lambda step: step.effort, default=None)
    return hardest.technique if hardest else ""


@lru_cache(maxsize=4096)  # an import grades each challenge for its preview, and then again
def grade_of(puzzle: Puzzle) -> Grade:
    """For one with exactly one solution. One too hard to reason out is above all others."""
    if steps := steps_of(puzzle):
        return grade(steps, len(puzzle.tileset.ship_tiles))
    return Grade(Level.WIZARD, REQUEST_BUDGET)


def solutions_of(puzzle: Puzzle, limit: int = 2) -> list[Solution] | None:
    """Up to `limit` solutions, or None if the search gave up."""
    try:
        return solve(puzzle, limit, REQUEST_BUDGET)
    except GaveUp:
        return None


def fill(challenge: Challenge, puzzle: Puzzle) -> None:
    """Give the row this content, unsaved."""
    content = notation.write_challenge(puzzle, {})
    found = solutions_of(puzzle) or []
    challenge.puzzle = puzzle
    challenge.mode = content["mode"]
    challenge.islands = content["islands"]
    challenge.clues = content["clues"]
    challenge.fingerprint = notation.fingerprint(puzzle)
    challenge.solution = notation.write_placement(found[0]) if len(found) == 1 else None


def set_level(challenge: Challenge, chosen: str) -> None:
    """A filled row takes the level chosen, or else that of its reasoning."""
    graded = grade_of(challenge.puzzle).level.value if challenge.solution else ""
    challenge.level = chosen or graded or Level.STARTER
    challenge.graded = graded if graded != challenge.level else ""
