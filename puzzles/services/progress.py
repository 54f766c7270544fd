"""What a player does to a challenge. Each change is one transaction on their locked progress."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.http import Refusal

from .. import history
from ..engine.hints import Hint, Stage, followed
from ..engine.notation import write_placement
from ..engine.rules import Verdict, judge, misfit, turned_in_place
from ..engine.tiles import TURNS, Laid
from ..models import Challenge, Progress
from ..selectors import hint_for, is_left_over, progress_on
from . import attempts

MOST_UNDOS = 100


@contextmanager
def _changing(player: Player, challenge: Challenge) -> Iterator[Progress]:
    with transaction.atomic():
        progress, _created = Progress.objects.select_for_update().get_or_create(
            player=player, fingerprint=challenge.fingerprint
        )
        if is_left_over(challenge, progress):
            progress.clear()
        before = progress.placement
        yield progress
        if progress.placement != before:
            changed = (
                one
                for one in (*before, *progress.placement)
                if (one in before) != (one in progress.placement)
            )
            progress.moved = {one["tile"] for one in changed}
            _note_move(challenge, progress, was_empty=not before)
        progress.save()


def once(
    *, player: Player, challenge: Challenge, key: str, change: Callable[[], Progress]
) -> Progress:
    """Make the change, unless its request is only sent again for want of an answer."""
    with transaction.atomic():
        with _changing(player, challenge) as progress:
            is_repeat, progress.last_request = progress.last_request == key, key
        return progress if is_repeat else change()


def _note_move(challenge: Challenge, progress: Progress, was_empty: bool) -> None:
    progress.aid = ""
    if was_empty and len(progress.placement) == 1 and not progress.started_at:
        progress.started_at = timezone.now()
        progress.history = progress.history[-1:]  # or undo could finish a new run at once
    if judge(challenge.puzzle, progress.laid).verdict is Verdict.SOLVED:
        attempts.note_solve(challenge, progress)
        progress.started_at = None


def _place(progress: Progress, placement: Sequence[Laid]) -> None:
    written = write_placement(placement)
    if written != progress.placement:
        progress.history = [*progress.history, progress.placement][-MOST_UNDOS:]
        progress.placement = written


def _split(challenge: Challenge, progress: Progress, tile: str) -> tuple[Laid | None, list[Laid]]:
    """Where this tile lies, if it does, and the other laid tiles."""
    if not any(tile == known.id for known in challenge.puzzle.tileset.ship_tiles):
        raise Refusal(_("This challenge has no ship tile called “%(tile).20s”.") % {"tile": tile})
    laid = {item.tile: item for item in progress.laid}
    return laid.pop(tile, None), list(laid.values())


def lay(*, player: Player, challenge: Challenge, laid: Laid) -> Progress:
    with _changing(player, challenge) as progress:
        placement = [*_split(challenge, progress, laid.tile)[1], laid]
        verdict = misfit(challenge.puzzle, placement)
        if verdict is Verdict.OFF_BOARD:
            raise Refusal(_("The tile does not fit there: it would stick out of the board."))
        if verdict:
            raise Refusal(_("The tile does not fit there: it would overlap an island or a tile."))
        _place(progress, placement)
    return progress


def lift(*, player: Player, challenge: Challenge, tile: str, turn: int | None = None) -> Progress:
    """Put a tile in the tray, at this turn or else as it lay."""
    with _changing(player, challenge) as progress:
        laid, others = _split(challenge, progress, tile)
        if turn is not None:
            progress.tray_turns[tile] = turn
        elif laid:
            progress.tray_turns[tile] = laid.turn
        _place(progress, others)
    return progress


def turn(*, player: Player, challenge: Challenge, tile: str) -> Progress:
    """Turn a tile clockwise. A laid one takes its next turn that fits, or goes to the tray."""
    with _changing(player, challenge) as progress:
        laid, others = _split(challenge, progress, tile)
        before = laid.turn if laid else progress.tray_turns.get(tile, 0)
        progress.tray_turns[tile] = (before + 1) % len(TURNS)
        puzzle = challenge.puzzle
        turned = laid and turned_in_place(puzzle.tileset, [*puzzle.islands, *others], laid)
        _place(progress, [*others, turned] if turned else others)
    return progress


def undo(*, player: Player, challenge: Challenge) -> Progress:
    with _changing(player, challenge) as progress:
        if not progress.history:
            raise Refusal(_("There is nothing to undo."))
        progress.placement = progress.history.pop()
    return progress


def restart(*, player: Player, challenge: Challenge) -> Progress:
    """Clear the board. This too can be undone."""
    with _changing(player, challenge) as progress:
        _place(progress, [])
    return progress


def hint(*, player: Player, challenge: Challenge, key: str = "") -> Progress:
    """Go on to the hint's next stage. After the last, make its move. `key` is as for `once`."""
    seen = progress_on(challenge, player)
    # Reasoning can be slow, so it is done before the lock is taken.
    move = hint_for(challenge, seen) if seen.aid == Stage.MOVE else None
    change = partial(_hint, player, challenge, seen, move)
    return once(player=player, challenge=challenge, key=key, change=change) if key else change()


def _hint(player: Player, challenge: Challenge, seen: Progress, move: Hint | None) -> Progress:
    with _changing(player, challenge) as progress:
        if progress.aid == Stage.MOVE:
            if move and progress.placement == seen.placement:  # or another tab was quicker
                _place(progress, followed(progress.laid, move))
        elif progress.aid in (Stage.WHERE, Stage.WHY):
            progress.aid = Stage.WHY if progress.aid == Stage.WHERE else Stage.MOVE
        elif judge(challenge.puzzle, progress.laid).verdict is Verdict.SOLVED:
            raise Refusal(_("This board is solved, so there is nothing to hint at."))
        else:
            _give(challenge, progress, Stage.WHERE)
    return progress


def check(*, player: Player, challenge: Challenge) -> Progress:
    """Say whether the laid tiles are right so far. It counts as a hint."""
    with _changing(player, challenge) as progress:
        if not progress.placement:
            raise Refusal(_("Lay a tile first, and then there is something to check."))
        _give(challenge, progress, Progress.CHECKED)
    return progress


def _give(challenge: Challenge, progress: Progress, aid: str) -> None:
    if not progress.aid:  # all help on one placement is one hint
        attempts.note_hint(challenge, progress)
    progress.aid = aid


def dismiss(*, player: Player, challenge: Challenge) -> Progress:
    with _changing(player, challenge) as progress:
        progress.aid = progress.aid and Progress.CLOSED
    return progress


def reveal(*, player: Player, challenge: Challenge) -> Progress:
    with _changing(player, challenge) as progress:
        attempts.note_solution_seen(challenge, progress)
    return progress


def skip_lesson(*, player: Player, to: Challenge) -> None:
    """Whoever has a board of a listed challenge, even an empty one, is past the lesson."""
    Progress.objects.get_or_create(player=player, fingerprint=to.fingerprint)


def hand_over_progress(*, giver: Player, taker: Player) -> None:
    """All attempts move. Of two boards of a challenge, the fuller stays. Call it in a transaction.

    Rows are updated, not saved, since a merge is not a time at which a board was played.
    """
    held = {row.fingerprint: row for row in taker.progress_set.select_for_update()}
    for row in giver.progress_set.select_for_update():
        if rival := held.get(row.fingerprint):
            both = [*attempts.attempts_behind(rival), *attempts.attempts_behind(row)]
            dropped, kept = sorted((rival, row), key=_merit)
            dropped.delete()
            Progress.objects.filter(pk=kept.pk).update(**history.past_of(both)._asdict())
    giver.progress_set.update(player=taker)
    giver.attempt_set.update(player=taker)


def _merit(progress: Progress) -> tuple[object, ...]:
    return len(progress.placement), bool(progress.outcome), progress.updated_at
