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
from ..models import Deck, Trial
from .decks import take_turn

LEVELS = "captain", "cadet"
"""One of the admiral's games would take longer than many slices."""

MOST_RUNNING = 5
REPEAT_WINDOW = timedelta(seconds=5)

logger = logging.getLogger(__name__)


@transaction.atomic
def start_trial_once(*, deck: Deck, level: str, games: int) -> Trial:
    """The same run, if it is under way or has only just ended, answers a second press."""
    take_turn()
    just_played = Q(played=games, created_at__gt=timezone.now() - REPEAT_WINDOW)
    for trial in deck.trials.filter(Q(is_running=True) | just_played, level=level, games=games):
        if (trial.rules, trial.cards) == (deck.rules, deck.cards):
            return trial
    if Trial.objects.filter(is_running=True).count() >= MOST_RUNNING:
        raise Refusal(_("Five runs are under way already. Wait for one, or cancel it."))
    enqueue_once("cardgame.tasks.run_trials")
    return deck.trials.create(rules=deck.rules, cards=deck.cards, level=level, games=games)


def cancel_trial(*, trial: Trial) -> None:
    """The games played so far are kept."""
    Trial.objects.filter(pk=trial.pk).update(is_running=False)


def run_trial(*, seconds: float) -> bool:
    """Go on with the run that has played least for about this long. Say whether there was one."""
    running = Trial.objects.filter(is_running=True)
    if (trial := running.order_by("played").first()) is None:
        return False
    tally, played, deadline = Counter(trial.tally), trial.played, monotonic() + seconds
    try:
        while played < trial.games and (played == trial.played or monotonic() < deadline):
            tally += observe(trial.level, *trial.equipment, f"trial {trial.pk} {played}")
            played += 1
    except Exception:  # one run's fault must not hold up the others
        logger.exception("%s failed, and is cancelled.", trial)
        cancel_trial(trial=trial)
    still = running.filter(pk=trial.pk, played=trial.played)
    still.update(tally=tally, played=played, is_running=played < trial.games)
    return True
