"""The balance lab: bot games on a deck, played in slices in the background."""

import logging
from collections import Counter
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from crossfire_site.hosting.background import enqueue_once

from ..bots.measuring.balance import observe
from ..models import Deck, LabRun
from .decks import take_turn

LEVELS = "captain", "cadet"
"""One of the admiral's games would take longer than many slices."""

MAX_RUNNING = 5
REPEAT_WINDOW = timedelta(seconds=5)

logger = logging.getLogger(__name__)


@transaction.atomic
def start_run(*, deck: Deck, level: str, games: int) -> LabRun:
    """The same run, if it is under way or has only just ended, answers a second press."""
    take_turn()
    just_played = Q(played=games, created_at__gt=timezone.now() - REPEAT_WINDOW)
    for run in deck.lab_runs.filter(Q(is_running=True) | just_played, level=level, games=games):
        if (run.rules, run.cards) == (deck.rules, deck.cards):
            return run
    if LabRun.objects.filter(is_running=True).count() >= MAX_RUNNING:
        raise Refusal(_("Five runs are under way already. Wait for one, or cancel it."))
    enqueue_once("cardgame.tasks.run_lab")
    return deck.lab_runs.create(rules=deck.rules, cards=deck.cards, level=level, games=games)


def cancel_run(*, run: LabRun) -> None:
    """The games played so far are kept."""
    LabRun.objects.filter(pk=run.pk).update(is_running=False)


def work_on_runs(*, seconds: float) -> bool:
    """Go on with the run that has played least for about this long. Say whether there was one."""
    running = LabRun.objects.filter(is_running=True)
    if (run := running.order_by("played").first()) is None:
        return False
    tally, played, deadline = Counter(run.tally), run.played, monotonic() + seconds
    try:
        while played < run.games and (played == run.played or monotonic() < deadline):
            tally += observe(run.level, *run.equipment, f"{run} {played}")
            played += 1
    except Exception:  # one run's fault must not hold up the others
        logger.exception("%s failed, and is cancelled.", run)
        cancel_run(run=run)
    still = running.filter(pk=run.pk, played=run.played)
    still.update(tally=tally, played=played, is_running=played < run.games)
    return True
