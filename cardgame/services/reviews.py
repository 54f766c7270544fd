"""The coach's review of a finished match."""

import logging
from itertools import pairwise
from random import Random
from time import monotonic

from django.db.models import F
from django.utils import timezone

from crossfire_site.hosting.background import enqueue_once

from ..bots.coach.review import better_turn
from ..engine.steps import Step
from ..engine.view import View
from ..models import Match
from ..selectors import record_from

logger = logging.getLogger(__name__)


def ask_for_review(*, code: str) -> None:
    """A review is about a match, and no change to it: the match keeps its dates and version."""
    match = Match.objects.only("pk").get(code=code)
    Match.objects.filter(pk=match.pk, reviewed=None).update(reviewed=0, review_due=True)
    enqueue_once("cardgame.tasks.review_matches")


def review(*, seconds: float) -> bool:
    """Go on with the reviews for about this long. Say whether there was one.

    Each takes its turn. Uploads cost nothing to make, so together they get at most half the time
    while a match that was played here waits.
    """
    longest_wait = F("review_worked_at").asc(nulls_first=True)
    due = Match.objects.filter(review_due=True).order_by(longest_wait, "pk")
    queues = due.filter(kept_until=None), due.exclude(kept_until=None)
    heads = [match for queue in queues for match in queue[:1]]
    for match in heads:
        try:
            _review(match, seconds / len(heads))
        except Exception:  # one match's fault must not hold up the others' reviews
            logger.exception("The review of %s failed, and can be asked for again.", match)
            Match.objects.filter(pk=match.pk).update(reviewed=None, review=[], review_due=False)
    return bool(heads)


def _review(match: Match, seconds: float) -> None:
    record, deadline = record_from(match), monotonic() + seconds
    steps = [Step.parse(text) for text in record.steps]
    states = [state.copy() for state in record.positions()]
    starts = [index for index, state in enumerate(states) if not state.table.turn_markers]
    done, notes = match.reviewed or 0, match.review
    for start, end in pairwise(starts):
        if start >= done:
            view = View.of(states[start], states[start].table.mover)
            if better := better_turn(view, steps[start:end], Random(start)):
                notes.append({"at": start, "steps": [*map(str, better.steps)], "gain": better.gain})
            done = end
            if monotonic() > deadline:
                break
    else:
        done = match.number
    still = Match.objects.filter(pk=match.pk, reviewed=match.reviewed)
    still.update(
        reviewed=done, review=notes, review_due=done < match.number, review_worked_at=timezone.now()
    )
