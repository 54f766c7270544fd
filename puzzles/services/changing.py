"""How a player's board is changed: in one transaction, on their locked progress."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..engine.marks import Marks
from ..engine.reasoning.hints import Stage
from ..engine.rules import Verdict, judge, misfit
from ..engine.sheet import Sheet, write_sheet
from ..engine.tiles import Laid
from ..models import Challenge, Progress
from ..selectors import is_left_over
from ..stopwatch import Sign, State, Stopwatch
from . import attempts

MAX_UNDOS = 100
MAX_REQUESTS = 20
"""How many `request` keys are remembered."""


@contextmanager
def changing(player: Player, challenge: Challenge) -> Iterator[Progress]:
    assignment = challenge.assignment
    if assignment and assignment.why_closed:
        raise Refusal(assignment.why_closed, 409, "closed")
    with transaction.atomic():
        progress, _created = Progress.objects.select_for_update().get_or_create(
            player=player, fingerprint=challenge.fingerprint
        )
        if is_left_over(challenge, progress):
            progress.clear()
        was_timed = progress.is_timed
        if was_timed:
            progress.stopwatch = progress.stopwatch.after(Sign.USED, timezone.now())
        before = progress.before = progress.sheet
        past = progress.outcome, progress.hints, progress.saw_solution
        was_solved = bool(progress.outcome)
        yield progress
        after = progress.sheet
        if after.placement != before.placement:
            progress.moved = {laid.tile for laid in {*before.placement} ^ {*after.placement}}
            _note_move(challenge, progress, before)
        elif after.marks != before.marks:
            _note_marking(progress)
        if progress.is_timed != was_timed:  # a run has ended, or a solved board has been emptied
            progress.stopwatch = Stopwatch(last_sign=timezone.now(), state=State.UNWATCHED)
        progress.save()
        has_new_past = past != (progress.outcome, progress.hints, progress.saw_solution)
        if assignment and (progress.moved or has_new_past):
            assignment.on_change(bool(progress.outcome) and not was_solved)


def once(
    *, player: Player, challenge: Challenge, key: str, change: Callable[[], Progress]
) -> Progress:
    """Make the change, unless its request is only sent again for want of an answer."""
    with transaction.atomic():
        with changing(player, challenge) as progress:
            known = [*progress.earlier_requests, progress.last_request]
            if key in known:
                return progress
            progress.earlier_requests = known[1 - MAX_REQUESTS :]
            progress.last_request = key
        return change()


def _note_move(challenge: Challenge, progress: Progress, before: Sheet) -> None:
    progress.aid = ""
    if not before.placement and len(progress.placement) == 1 and not progress.started_at:
        progress.started_at = timezone.now()
        if progress.outcome:
            _forget_last_run(progress, before)
    if judge(challenge.puzzle, progress.laid).verdict is Verdict.SOLVED:
        attempts.note_solve(challenge, progress)
        progress.started_at = None
        progress.sheet = progress.sheet.with_marks(Marks()).on_trial_from(None)


def _note_marking(progress: Progress) -> None:
    """Help on other marks is another hint. One that was left half read is not counted twice."""
    if progress.aid in (Stage.MOVE, Progress.CHECKED):
        progress.aid = ""
    elif progress.aid:
        progress.aid = Progress.CLOSED


def _forget_last_run(progress: Progress, empty: Sheet) -> None:
    """Or else undo, redo or going back could finish a new run at once."""
    progress.history = [write_sheet(empty.on_trial_from(None))]
    progress.future = []
    start = progress.sheet.trial_start
    if start and start.placement:
        progress.sheet = progress.sheet.on_trial_from(None)


def record(progress: Progress, sheet: Sheet) -> None:
    """Make a change that can be undone. What had been undone can no longer be redone."""
    if sheet != progress.sheet:
        progress.history = [*progress.history, write_sheet(progress.sheet)][-MAX_UNDOS:]
        progress.future = []
        progress.sheet = sheet


def split(challenge: Challenge, progress: Progress, tile: str) -> tuple[Laid | None, list[Laid]]:
    """Where this tile lies, if it does, and the other laid tiles."""
    if not any(tile == known.id for known in challenge.puzzle.tileset.ship_tiles):
        raise Refusal(_("This challenge has no ship tile called “%(tile).20s”.") % {"tile": tile})
    laid = {item.tile: item for item in progress.laid}
    return laid.pop(tile, None), list(laid.values())


def require_fit(challenge: Challenge, placement: Sequence[Laid]) -> None:
    verdict = misfit(challenge.puzzle, placement)
    if verdict is Verdict.OFF_BOARD:
        raise Refusal(_("The tile does not fit there: it would stick out of the board."))
    if verdict:
        raise Refusal(_("The tile does not fit there: it would overlap an island or a tile."))
