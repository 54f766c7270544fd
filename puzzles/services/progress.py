"""What a player does to a challenge's tiles, and the help that they ask for."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..engine import pencil
from ..engine.marks import Outline
from ..engine.reasoning.hints import Hint, Stage, established, followed
from ..engine.rules import Verdict, judge, turned_in_place
from ..engine.sheet import Sheet, read_sheet, write_sheet
from ..engine.tiles import TURNS, Laid
from ..models import Challenge, Progress
from ..selectors import marks_to_mend, next_hint, progress_on
from . import attempts
from .changing import MAX_UNDOS, changing, record, require_fit, split
from .changing import once as once

MOST_UNDOS = MAX_UNDOS


def _with_tiles(challenge: Challenge, sheet: Sheet, placement: Sequence[Laid]) -> Sheet:
    """A tile that is laid away from its pencilled outline has moved, so the outline goes."""
    tileset = challenge.puzzle.tileset
    lying = {laid.tile: laid for laid in placement}
    left = [
        mark
        for mark in sheet.marks.pencilled
        if isinstance(mark, Outline)
        and mark.tile in lying
        and mark != Outline.of(tileset, lying[mark.tile])
    ]
    return sheet.with_tiles(placement).with_marks(sheet.marks.without(*left))


def _place(challenge: Challenge, progress: Progress, placement: Sequence[Laid]) -> None:
    record(progress, _with_tiles(challenge, progress.sheet, placement))


def lay(*, player: Player, challenge: Challenge, laid: Laid) -> Progress:
    with changing(player, challenge) as progress:
        placement = [*split(challenge, progress, laid.tile)[1], laid]
        require_fit(challenge, placement)
        _place(challenge, progress, placement)
    return progress


def lift(*, player: Player, challenge: Challenge, tile: str, turn: int | None = None) -> Progress:
    """Put a tile in the tray, at this turn or else as it lay."""
    with changing(player, challenge) as progress:
        laid, others = split(challenge, progress, tile)
        if turn is not None:
            progress.tray_turns[tile] = turn
        elif laid:
            progress.tray_turns[tile] = laid.turn
        _place(challenge, progress, others)
    return progress


def turn(*, player: Player, challenge: Challenge, tile: str) -> Progress:
    """Turn a tile clockwise. A laid one takes its next turn that fits, or goes to the tray."""
    with changing(player, challenge) as progress:
        laid, others = split(challenge, progress, tile)
        before = laid.turn if laid else progress.tray_turns.get(tile, 0)
        progress.tray_turns[tile] = (before + 1) % len(TURNS)
        puzzle = challenge.puzzle
        turned = laid and (
            pencil.turned_in_outline(puzzle.tileset, progress.sheet.marks, laid)
            or turned_in_place(puzzle.tileset, [*puzzle.islands, *others], laid)
        )
        _place(challenge, progress, [*others, turned] if turned else others)
    return progress


def undo(*, player: Player, challenge: Challenge) -> Progress:
    with changing(player, challenge) as progress:
        if not progress.history:
            raise Refusal(_("There is nothing to undo."))
        progress.future.append(write_sheet(progress.sheet))
        progress.sheet = read_sheet(progress.history.pop())
    return progress


def redo(*, player: Player, challenge: Challenge) -> Progress:
    with changing(player, challenge) as progress:
        if not progress.future:
            raise Refusal(_("There is nothing to redo."))
        progress.history.append(write_sheet(progress.sheet))
        progress.sheet = read_sheet(progress.future.pop())
    return progress


def restart(*, player: Player, challenge: Challenge) -> Progress:
    """Clear the board of tiles and marks. This too can be undone."""
    with changing(player, challenge) as progress:
        record(progress, Sheet())
    return progress


def hint(*, player: Player, challenge: Challenge, key: str = "") -> Progress:
    """Go on to the hint's next stage. After the last, make its move. `key` is as for `once`."""
    _check_hints_allowed(challenge)
    seen = progress_on(challenge, player)
    # Reasoning can be slow, so it is done before the lock is taken.
    move = next_hint(challenge, seen) if seen.aid == Stage.MOVE else None
    change = partial(_hint, player, challenge, seen, move)
    return once(player=player, challenge=challenge, key=key, change=change) if key else change()


def _hint(player: Player, challenge: Challenge, seen: Progress, move: Hint | None) -> Progress:
    with changing(player, challenge) as progress:
        sheet = progress.sheet
        wrong = marks_to_mend(challenge, progress)
        if progress.aid == Stage.MOVE and wrong:
            record(progress, sheet.with_marks(sheet.marks.without(*wrong)))
        elif progress.aid == Stage.MOVE:
            if move and sheet == seen.sheet:  # or another tab was quicker
                record(progress, _after_hint(challenge, sheet, move))
        elif progress.aid in (Stage.WHERE, Stage.WHY):
            progress.aid = Stage.WHY if progress.aid == Stage.WHERE else Stage.MOVE
        elif judge(challenge.puzzle, progress.laid).verdict is Verdict.SOLVED:
            raise Refusal(_("This board is solved, so there is nothing to hint at."))
        else:
            # A wrong mark needs no stages: to say where it is says it all.
            _give(challenge, progress, Stage.MOVE if wrong else Stage.WHERE)
    return progress


def _after_hint(challenge: Challenge, sheet: Sheet, move: Hint) -> Sheet:
    marks = sheet.marks
    for fact in established(move):
        marks = marks.with_proven(fact)
    return _with_tiles(challenge, sheet.with_marks(marks), followed(sheet.placement, move))


def check(*, player: Player, challenge: Challenge) -> Progress:
    """Say whether the tiles and marks are right so far. It counts as a hint."""
    _check_hints_allowed(challenge)
    with changing(player, challenge) as progress:
        if not progress.placement and not progress.marks:
            raise Refusal(_("Lay a tile first, and then there is something to check."))
        _give(challenge, progress, Progress.CHECKED)
    return progress


def _check_hints_allowed(challenge: Challenge) -> None:
    if challenge.assignment and not challenge.assignment.allows_hints:
        raise Refusal(_("Hints are not allowed on this board."), 403, "no_hints")


def check_solution_allowed(challenge: Challenge) -> None:
    if challenge.assignment and not challenge.assignment.allows_solution:
        raise Refusal(_("The solution of this board is not shown."), 403, "no_solution")


def _give(challenge: Challenge, progress: Progress, aid: str) -> None:
    if not progress.aid:  # all help on one board, as it lies, is one hint
        attempts.note_hint(challenge, progress)
    progress.aid = aid


def dismiss(*, player: Player, challenge: Challenge) -> Progress:
    with changing(player, challenge) as progress:
        progress.aid = progress.aid and Progress.CLOSED
    return progress


def reveal(*, player: Player, challenge: Challenge) -> Progress:
    check_solution_allowed(challenge)
    with changing(player, challenge) as progress:
        attempts.note_solution_seen(challenge, progress)
    return progress


def skip_lesson(*, player: Player, to: Challenge) -> None:
    """Whoever has a board of a listed challenge, even an empty one, is past the lesson."""
    Progress.objects.get_or_create(player=player, fingerprint=to.fingerprint)


def take_new_board(*, player: Player, challenge: Challenge) -> None:
    """From now on they find this at its number, and not the board that it has replaced."""
    Progress.objects.get_or_create(player=player, fingerprint=challenge.fingerprint)
