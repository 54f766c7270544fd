"""What a player does in a tactic. Each change is one transaction, under the player's lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.digests import digest
from crossfire_site.core.http import Refusal

from ..engine.errors import IllegalStep, MalformedStep
from ..models import TacticProgress
from ..selectors.tactics import progress_on
from ..tactics.tactic import Hint, Tactic
from ..words import objection

Outcome = TacticProgress.Outcome

MERGED_FIELDS = [field.name for field in TacticProgress._meta.fields if not field.primary_key]


@contextmanager
def _changing(player: Player, tactic: Tactic, *coming: str) -> Iterator[TacticProgress]:
    # Judging a turn is a search, whose verdict is remembered. Nobody must wait for it at the lock.
    steps = progress_on(player, tactic).steps
    if not tactic.after(steps).is_over:
        with suppress(MalformedStep, IllegalStep):
            tactic.after([*steps, *coming])
    with transaction.atomic():
        hold_players(player)
        progress = progress_on(player, tactic)
        progress.player = player
        yield progress
        progress.save()


def check_key(tactic: Tactic, key: str | None) -> None:
    """A page may have been open since before the tactics were mined again."""
    if key not in (None, tactic.key):
        message = _("This number now has another tactic, so nothing was done. Here it is.")
        raise Refusal(message, 409, "other_tactic")


def version_of(progress: TacticProgress) -> str:
    """Names the turn as it lies, so that a step sent twice or from an old page is known."""
    return digest([progress.restarts, progress.steps])[:16]


def play_step(*, player: Player, tactic: Tactic, text: str, version: str | None = None) -> None:
    """Any legal step is played, and the turn is judged when it ends."""
    with _changing(player, tactic, text) as progress:
        if version not in (None, version_of(progress)):
            message = _("The turn had moved on, so nothing was played. Here it is now.")
            raise Refusal(message, 409, "stale_step")
        if tactic.after(progress.steps).is_over:
            raise Refusal(_("That turn is over. Start again to play another."), 409, "turn_over")
        try:
            moment = tactic.after([*progress.steps, text])
        except (MalformedStep, IllegalStep) as error:
            raise Refusal(objection(error), code="illegal_step") from None
        progress.steps.append(str(moment.own[-1]))
        progress.hint = min(progress.hint, Hint.IDEA)  # the ship was pointed out for one step
        if moment.is_over and not progress.outcome:
            _note_try(progress, moment.is_solved)


def _note_try(progress: TacticProgress, is_solved: bool) -> None:
    if not is_solved:
        progress.misses += 1
        return
    progress.solved_at = timezone.now()
    if progress.saw_solution:
        progress.outcome = Outcome.SHOWN
    elif progress.hint:
        progress.outcome = Outcome.HINTED
    elif progress.misses or progress.restarts:
        progress.outcome = Outcome.RETRIED
    else:
        progress.outcome = Outcome.FIRST_TRY


def restart(*, player: Player, tactic: Tactic) -> None:
    with _changing(player, tactic) as progress:
        _clear_turn(progress)
        progress.hint = Hint.NONE if progress.outcome else min(progress.hint, Hint.IDEA)


def give_hint(*, player: Player, tactic: Tactic, hint: Hint) -> None:
    """After a whole turn, it starts another."""
    with _changing(player, tactic) as progress:
        if tactic.after(progress.steps).is_over:
            _clear_turn(progress)
        progress.hint = max(progress.hint, hint)


def reveal(*, player: Player, tactic: Tactic) -> None:
    with _changing(player, tactic) as progress:
        if not progress.outcome:
            progress.saw_solution = True


def _clear_turn(progress: TacticProgress) -> None:
    if progress.steps:
        progress.steps = []
        progress.restarts += 1


def hand_over_tactics(*, giver: Player, taker: Player) -> None:
    """Needs a transaction, and the locks of both."""
    held = {row.key: row for row in TacticProgress.objects.filter(player=taker)}
    given = TacticProgress.objects.filter(player=giver)
    doubled = given.filter(key__in=TacticProgress.objects.filter(player=taker).values("key"))
    merged = [_merge(row, into=held[row.key]) for row in doubled]
    doubled.delete()
    TacticProgress.objects.bulk_create(
        merged, update_conflicts=True, unique_fields=["pk"], update_fields=MERGED_FIELDS
    )
    given.update(player=taker)


def _merge(row: TacticProgress, into: TacticProgress) -> TacticProgress:
    """The later turn and the better solve are kept. Until one is solved, help and misses add up."""
    if row.updated_at > into.updated_at:
        into.steps = row.steps
    into.restarts = max(into.restarts, row.restarts)
    ranks = [*Outcome.values, ""]
    if ranks.index(row.outcome) < ranks.index(into.outcome):
        into.outcome, into.solved_at = row.outcome, row.solved_at
        into.misses, into.hint, into.saw_solution = row.misses, row.hint, row.saw_solution
    elif not into.outcome:
        into.misses += row.misses
        into.hint = min(max(into.hint, row.hint), Hint.IDEA)
        into.saw_solution |= row.saw_solution
    return into
