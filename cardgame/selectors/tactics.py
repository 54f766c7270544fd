"""What a player has done in the tactics."""

from datetime import datetime
from typing import Any

from django.urls import reverse

from crossfire_site.accounts.models import Player

from ..bots.coach.ideas import Idea
from ..models import TacticProgress
from ..tactics.catalogue import shipped
from ..tactics.suggesting import Result, suggest
from ..tactics.tactic import Kind, Tactic

EXPORTED = "key", "outcome", "steps", "restarts", "misses", "hint", "saw_solution"
DATES = "solved_at", "updated_at"

SCORES = {"first_try": 1.0, "retried": 0.4, "hinted": 0.2, "shown": 0.0, "": 0.0}
"""What each outcome says of a player's level."""


def progress_on(player: Player | None, tactic: Tactic) -> TacticProgress:
    """An unsaved row, if they have not begun it."""
    row = TacticProgress.objects.filter(player=player, key=tactic.key).first() if player else None
    return row or TacticProgress(key=tactic.key)


def marks_of(player: Player | None) -> dict[str, str]:
    """By key, for each that they have touched: its outcome, or else "revealed" or "begun"."""
    rows = TacticProgress.objects.filter(player=player) if player else ()
    return {row.key: row.outcome or ("revealed" if row.saw_solution else "begun") for row in rows}


def solved_count(player: Player | None) -> int:
    """With those that are no longer shipped."""
    return TacticProgress.objects.filter(player=player).exclude(outcome="").count() if player else 0


def next_tactic(
    player: Player | None, kind: Kind | None = None, idea: Idea | None = None
) -> Tactic | None:
    """The one that they are in the middle of, or else an unsolved one that suits their results.

    One that they missed waits until the fresh ones run out, and one that they gave up even longer.
    Those that practise the `idea` come first.
    """
    by_key = {tactic.key: tactic for tactic in shipped()}
    stored = TacticProgress.objects.filter(player=player) if player else ()
    rows = sorted((row for row in stored if row.key in by_key), key=_decided_at)
    results = [Result(by_key[row.key], SCORES[row.outcome]) for row in rows if _is_decided(row)]
    solved = {row.key for row in rows if row.outcome}
    left = [one for one in shipped() if one.key not in solved and kind in (None, one.kind)]
    left = [one for one in left if idea in one.ideas] or left
    if rows and not _is_decided(rows[-1]) and by_key[rows[-1].key] in left:
        return by_key[rows[-1].key]
    missed = {row.key for row in rows if _is_decided(row)}
    given_up = {row.key for row in rows if row.saw_solution}
    for passed_over in (missed, given_up, set()):
        if tactics := [one for one in left if one.key not in passed_over]:
            return suggest(results, tactics)
    return None


def _is_decided(row: TacticProgress) -> bool:
    return bool(row.outcome or row.misses or row.saw_solution)


def _decided_at(row: TacticProgress) -> datetime:
    return row.solved_at or row.updated_at


def exported_progress(player: Player) -> list[dict[str, Any]]:
    """One that is no longer shipped has no address."""
    paths = {one.key: reverse("cardgame:tactic", args=[one.number]) for one in shipped()}
    rows = TacticProgress.objects.filter(player=player).order_by("pk")
    return [{"tactic": paths.get(row["key"]), **row} for row in rows.values(*EXPORTED, *DATES)]
