"""What a player does to a challenge's tiles, and the help that they ask for."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..engine import pencil
from ..engine.marks import Outline
from ..engine.reasoning.hints import Hint, Mistake, Stage, established, followed
from ..engine.reasoning.steps import Step
from ..engine.rules import Verdict, judge, turned_in_place
from ..engine.sheet import Sheet, read_sheet, write_sheet
from ..engine.tiles import TURNS, Laid
from ..models import Challenge, Progress
from ..playable import Playable
from ..selectors.boards import progress_on
from ..selectors.pictured import pictured_hint
from ..selectors.reasoning import marks_to_mend, next_hint
from . import attempts
from .changing import Action, record, require_fit, split


def _with_tiles(playable: Playable, sheet: Sheet, placement: Sequence[Laid]) -> Sheet:
    """A tile that is laid away from its pencilled outline has moved, so the outline goes."""
    tileset = playable.puzzle.tileset
    lying = {laid.tile: laid for laid in placement}
    left = [
        mark
        for mark in sheet.marks.pencilled
        if isinstance(mark, Outline)
        and mark.tile in lying
        and mark != Outline.of(tileset, lying[mark.tile])
    ]
    return sheet.with_tiles(placement).with_marks(sheet.marks.without(*left))


def _place(playable: Playable, progress: Progress, placement: Sequence[Laid]) -> None:
    record(progress, _with_tiles(playable, progress.sheet, placement))


def lay(playable: Playable, progress: Progress, laid: Laid) -> None:
    placement = [*split(playable, progress, laid.tile)[1], laid]
    require_fit(playable, placement)
    _place(playable, progress, placement)


def lift(playable: Playable, progress: Progress, tile: str, turn: int | None = None) -> None:
    """Put a tile in the tray, at this turn or else as it lay."""
    laid, others = split(playable, progress, tile)
    if turn is not None:
        progress.tray_turns[tile] = turn
    elif laid:
        progress.tray_turns[tile] = laid.turn
    _place(playable, progress, others)


def turn(playable: Playable, progress: Progress, tile: str) -> None:
    """Turn a tile clockwise. A laid one takes its next turn that fits, or goes to the tray."""
    laid, others = split(playable, progress, tile)
    before = laid.turn if laid else progress.tray_turns.get(tile, 0)
    progress.tray_turns[tile] = (before + 1) % len(TURNS)
    puzzle = playable.puzzle
    turned = laid and (
        pencil.turned_in_outline(puzzle.tileset, progress.sheet.marks, laid)
        or turned_in_place(puzzle.tileset, [*puzzle.islands, *others], laid)
    )
    _place(playable, progress, [*others, turned] if turned else others)


def undo(playable: Playable, progress: Progress) -> None:
    if not progress.history:
        raise Refusal(_("There is nothing to undo."))
    progress.future.append(write_sheet(progress.sheet))
    progress.sheet = read_sheet(progress.history.pop())


def redo(playable: Playable, progress: Progress) -> None:
    if not progress.future:
        raise Refusal(_("There is nothing to redo."))
    progress.history.append(write_sheet(progress.sheet))
    progress.sheet = read_sheet(progress.future.pop())


def restart(playable: Playable, progress: Progress) -> None:
    """Clear the board of tiles and marks. This too can be undone."""
    record(progress, Sheet())


def hint(playable: Playable, player: Player) -> Action:
    """Go on to the hint's next stage. After the last, make its move."""
    _check_hints_allowed(playable)
    seen = progress_on(playable, player)
    # Reasoning can be slow, so it is done before the lock is taken.
    find = pictured_hint if playable.is_pictured else next_hint
    move = find(playable, seen) if seen.aid in ("", Stage.MOVE) else None
    return partial(_hint, seen, move)


def _hint(seen: Progress, move: Hint | None, playable: Playable, progress: Progress) -> None:
    sheet = progress.sheet
    wrong = marks_to_mend(playable, progress)
    if sheet != seen.sheet or progress.aid != seen.aid:  # another tab was quicker
        move = None
    if progress.aid == Stage.MOVE and wrong:
        record(progress, sheet.with_marks(sheet.marks.without(*wrong)))
    elif progress.aid == Stage.MOVE:
        if move:
            record(progress, _after_hint(playable, sheet, move))
    elif progress.aid in (Stage.WHERE, Stage.WHY):
        has_reason = progress.aid == Stage.WHERE and not playable.is_pictured
        progress.aid = Stage.WHY if has_reason else Stage.MOVE
    elif judge(playable.puzzle, progress.laid).verdict is Verdict.SOLVED:
        raise Refusal(_("This board is solved, so there is nothing to hint at."))
    elif wrong or (playable.is_pictured and isinstance(move, Mistake)):  # where it is says it all
        _give(playable, progress, Stage.MOVE)
    else:
        _give(playable, progress, Stage.WHERE, move.technique if isinstance(move, Step) else "")


def _after_hint(playable: Playable, sheet: Sheet, move: Hint) -> Sheet:
    marks = sheet.marks
    for fact in established(move):
        marks = marks.with_proven(fact)
    return _with_tiles(playable, sheet.with_marks(marks), followed(sheet.placement, move))


def check(playable: Playable) -> Action:
    """Say whether the tiles and marks are right so far. It counts as a hint."""
    _check_hints_allowed(playable)
    return _check


def _check(playable: Playable, progress: Progress) -> None:
    if not progress.placement and not progress.marks:
        raise Refusal(_("Lay a tile first, and then there is something to check."))
    _give(playable, progress, Progress.CHECKED)


def _check_hints_allowed(playable: Playable) -> None:
    if not playable.allows_hints:
        raise Refusal(_("Hints are not allowed on this board."), 403, "no_hints")


def check_solution_allowed(playable: Playable) -> None:
    if not playable.allows_solution:
        raise Refusal(_("The solution of this board is not shown."), 403, "no_solution")


def _give(playable: Playable, progress: Progress, aid: str, technique: str = "") -> None:
    if not progress.aid:  # all help on one board, as it lies, is one hint
        attempts.note_hint(playable, progress, technique)
    progress.aid = aid


def dismiss(playable: Playable, progress: Progress) -> None:
    progress.aid = progress.aid and Progress.CLOSED


def reveal(playable: Playable, progress: Progress) -> None:
    check_solution_allowed(playable)
    attempts.note_solution_seen(playable, progress)


def open_board(*, player: Player, board: Challenge) -> None:
    """Make it their latest board. That takes them past the lesson, or on from a replaced board."""
    Progress.objects.update_or_create(player=player, fingerprint=board.fingerprint)
