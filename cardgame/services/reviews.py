"""The coach's review of a finished match."""

import logging
from itertools import pairwise
from time import monotonic

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from crossfire_site.hosting.background import enqueue_once

from ..bots.coach.review import Fault, judge
from ..engine.steps import Step
from ..engine.view import View
from ..models import Review
from ..selectors.positions import record_from
from .locks import lock_match

logger = logging.getLogger(__name__)


@transaction.atomic
def ask_for_review(*, code: str) -> None:
    """A review is about a match, and no change to it: the match keeps its dates and version."""
    review, _ = Review.objects.get_or_create(match=lock_match(code))
    if review.is_outdated:
        Review.objects.filter(pk=review.pk, praise__isnull=True).update(is_due=True)
    enqueue_once("cardgame.tasks.review_matches")


def work_on_reviews(*, seconds: float) -> bool:
    """Go on with the reviews for about this long. Say whether there was one.

    Each takes its turn. Uploads cost nothing to make, so together they get at most half the time
    while a match that was played here waits.
    """
    longest_wait = F("worked_at").asc(nulls_first=True)
    due = Review.objects.filter(is_due=True).order_by(longest_wait, "pk").select_related("match")
    queues = due.filter(match__kept_until=None), due.exclude(match__kept_until=None)
    heads = [review for queue in queues for review in queue[:1]]
    for review in heads:
        try:
            _work_on(review, seconds / len(heads))
        except Exception:  # one match's fault must not hold up the others' reviews
            logger.exception("The review of %s failed, and can be asked for again.", review.match)
            review.delete()
    return bool(heads)


def _work_on(review: Review, seconds: float) -> None:
    record, deadline = record_from(review.match), monotonic() + seconds
    steps = [Step.parse(text) for text in record.steps]
    states = record.positions()
    starts = [index for index, state in enumerate(states) if not state.table.turn_markers]
    done, notes, praise = review.steps_done, review.notes, review.praise
    if praise is None:
        done, notes, praise = 0, [], {}
    for start, end in pairwise(starts):
        if start >= done:
            seat, is_last = states[start].table.mover, bool(states[end].table.ending)
            found = judge(View.of(states[start], seat), steps[start:end], is_last)
            if isinstance(found, Fault):
                notes.append({"at": start, "seat": seat.word, **found.as_json()})
            elif found and found.gain > 0 and [*found] > praise.get(seat.word, {}).get("merit", []):
                praise[seat.word] = {"at": start, "merit": [*found]}
            done = end
            if monotonic() > deadline:
                break
    else:
        done = len(steps)
    Review.objects.filter(pk=review.pk, steps_done=review.steps_done).update(
        steps_done=done,
        notes=notes,
        praise=praise,
        is_due=done < len(steps),
        worked_at=timezone.now(),
    )
