"""How a player's board is changed: in one transaction, on their locked progress."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal

from ..engine.marks import Marks
from ..engine.reasoning.hints import Stage
from ..engine.rules import Verdict, judge, misfit
from ..engine.sheet import Sheet, write_sheet
from ..engine.tiles import Laid
from ..models import Progress
from ..playable import Playable
from ..selectors.boards import is_left_over
from ..stopwatch import Sign, Stopwatch
from . import attempts

MAX_UNDOS = 100
MAX_REQUESTS = 20
"""How many `request` keys are remembered."""


Action = Callable[[Playable, Progress], None]
"""Changes the locked progress, which `act` then saves, or raises Refusal."""


class Change(NamedTuple):
    progress: Progress
    before: Sheet

    @property
    def moved(self) -> set[str]:
        """The tiles that it has laid, moved or taken back."""
        return {laid.tile for laid in {*self.before.placement} ^ {*self.progress.laid}}


def act(player: Player, playable: Playable, action: Action, key: str = "") -> Change:
    """A request that has the `key` of a recent one is only sent again, and does nothing."""
    with changing(player, playable) as change:
        progress = change.progress
        if not key or _note_request(progress, key):
            apply(playable, progress, action, partial(attempts.note_solve, playable, progress))
    return change


@contextmanager
def changing(player: Player, playable: Playable) -> Iterator[Change]:
    """Lock the player's progress and bring its timer up to now. Afterwards, save it."""
    if playable.why_closed:
        raise Refusal(playable.why_closed, 409, "closed")
    with transaction.atomic():
        _hold(player, playable)
        progress, _created = Progress.objects.select_for_update().get_or_create(
            player=player, fingerprint=playable.fingerprint
        )
        if is_left_over(playable, progress):
            progress.clear()
        if progress.is_timed:
            progress.stopwatch = progress.stopwatch.after(Sign.USED, timezone.now())
        was_solved, before = bool(progress.outcome), _news_of(progress)
        yield Change(progress, progress.sheet)
        progress.save()
        if _news_of(progress) != before:
            playable.on_change(bool(progress.outcome) and not was_solved)


def _news_of(progress: Progress) -> tuple[object, ...]:
    sheet = progress.placement, progress.marks, progress.trial_start
    return *sheet, progress.outcome, progress.hints, progress.saw_solution


def apply(
    playable: Playable, progress: Progress, action: Action, on_solve: Callable[[], None]
) -> None:
    """Make one change, and all that follows from it. Only `on_solve` may write."""
    was_timed, before = progress.is_timed, progress.sheet
    action(playable, progress)
    after = progress.sheet
    if after.placement != before.placement:
        _note_move(playable, progress, before, on_solve)
    elif after.marks != before.marks:
        _note_marking(progress)
    if progress.is_timed != was_timed:  # a run has ended, or a solved board has been emptied
        progress.reset_stopwatch()


def _hold(player: Player, playable: Playable) -> None:
    """Keep the visitor from being merged or removed meanwhile. Another's board guards itself."""
    if playable.solver is None:
        hold_players(player)
    playable.guard()


def _note_request(progress: Progress, key: str) -> bool:
    """Say whether it is new."""
    known = [*progress.earlier_requests, progress.last_request]
    if key in known:
        return False
    progress.earlier_requests = known[1 - MAX_REQUESTS :]
    progress.last_request = key
    return True


def _note_move(
    playable: Playable, progress: Progress, before: Sheet, on_solve: Callable[[], None]
) -> None:
    progress.aid = ""
    if not before.placement and len(progress.placement) == 1 and not progress.started_at:
        progress.started_at = timezone.now()
        if progress.outcome:
            _forget_last_run(progress, before)
    if judge(playable.puzzle, progress.laid).verdict is Verdict.SOLVED:
        on_solve()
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


def split(playable: Playable, progress: Progress, tile: str) -> tuple[Laid | None, list[Laid]]:
    """Where this tile lies, if it does, and the other laid tiles."""
    if not any(tile == known.id for known in playable.puzzle.tileset.ship_tiles):
        raise Refusal(_("This challenge has no ship tile called “%(tile).20s”.") % {"tile": tile})
    laid = {item.tile: item for item in progress.laid}
    return laid.pop(tile, None), list(laid.values())


def require_fit(playable: Playable, placement: Sequence[Laid]) -> None:
    verdict = misfit(playable.puzzle, placement)
    if verdict is Verdict.OFF_BOARD:
        raise Refusal(_("The tile does not fit there: it would stick out of the board."))
    if verdict:
        raise Refusal(_("The tile does not fit there: it would overlap an island or a tile."))


@transaction.atomic
def note_sign(
    *, player: Player, playable: Playable, sign: Sign, held: Stopwatch | None = None
) -> Progress | None:
    """None if the player has changed nothing on this board: looking at it creates no row.

    `held` is the stopwatch that their browser has kept meanwhile.
    """
    rows = Progress.objects.select_for_update()
    progress = rows.filter(player=player, fingerprint=playable.fingerprint).first()
    if progress and _is_timed(playable, progress):
        _save(progress, progress.stopwatch.joined(held).after(sign, timezone.now()))
    return progress


@transaction.atomic
def take_over(*, player: Player, playable: Playable, held: Stopwatch) -> None:
    """Ahead of a change, store the stopwatch that the browser has kept."""
    _hold(player, playable)
    progress, _created = Progress.objects.select_for_update().get_or_create(
        player=player, fingerprint=playable.fingerprint
    )
    if _is_timed(playable, progress):
        _save(progress, progress.stopwatch.joined(held))


def _is_timed(playable: Playable, progress: Progress) -> bool:
    if is_left_over(playable, progress):
        progress.clear()  # as it is shown. Only a change stores that.
    return progress.is_timed and not playable.why_closed


def _save(progress: Progress, stopwatch: Stopwatch) -> None:
    """Not `updated_at`, which says what was last played."""
    progress.stopwatch = stopwatch
    progress.save(update_fields=["shown_for", "last_sign", "watch_state"])
