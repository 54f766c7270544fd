"""What a player has done in the tactics."""

from typing import Any

from django.urls import reverse

from crossfire_site.accounts.models import Player

from ..models import TacticProgress
from ..tactics.catalogue import shipped
from ..tactics.tactic import Tactic

EXPORTED = "key", "outcome", "steps", "restarts", "misses", "hint", "saw_solution"
DATES = "solved_at", "updated_at"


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


def next_tactic(marks: dict[str, str], after: int = 0) -> Tactic | None:
    """The next that is unsolved, going round. One whose solution was seen waits until the last."""
    others = shipped()[after:] + shipped()[: max(after - 1, 0)]
    fresh = [tactic for tactic in others if marks.get(tactic.key, "begun") == "begun"]
    revealed = [tactic for tactic in others if marks.get(tactic.key) == "revealed"]
    return next(iter(fresh + revealed), None)


def exported_progress(player: Player) -> list[dict[str, Any]]:
    """One that is no longer shipped has no address."""
    paths = {one.key: reverse("cardgame:tactic", args=[one.number]) for one in shipped()}
    rows = TacticProgress.objects.filter(player=player).order_by("pk")
    return [{"tactic": paths.get(row["key"]), **row} for row in rows.values(*EXPORTED, *DATES)]
