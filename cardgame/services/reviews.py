"""After the battle: uploaded records, and the admiral's review."""

import logging
from datetime import timedelta
from itertools import pairwise
from random import Random
from time import monotonic

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.common.background import enqueue_once
from crossfire_site.common.http import Refusal
from crossfire_site.common.imports import on_line
from crossfire_site.common.jsonlines import read_documents

from ..bots.review import better_turn
from ..engine import battle, notation
from ..engine.errors import InvalidInput
from ..engine.positions import write_snapshot
from ..engine.record import BrokenRecord
from ..engine.steps import Step
from ..engine.view import Report, View
from ..models import Match, PlayedStep
from ..presenters.words import objection
from ..selectors import record_from
from .saving import locked, save

MOST_UPLOADED_BYTES = 200_000
MOST_UPLOADED_STEPS = 1_000
UPLOAD_KEPT = timedelta(days=30)

logger = logging.getLogger(__name__)


def _not_a_record(cause: str) -> Refusal:
    return Refusal(_("That is not a valid record: %(cause)s.") % {"cause": cause})


def upload(*, content: bytes) -> Match:
    """Store a record as a finished match with nobody seated."""
    if len(content) > MOST_UPLOADED_BYTES:
        raise Refusal(_("A record may be at most 200 KB."), 413)
    documents = list(read_documents([content]))
    if unread := next((one for one in documents if one.error), None):
        raise _not_a_record(on_line(unread.line, unread.error))
    if len(documents) != 1:
        raise Refusal(_("The file must hold exactly one record."))
    try:
        record = notation.read_record(documents[0].value)
        if len(record.steps) > MOST_UPLOADED_STEPS:
            raise Refusal(_("A record may have at most 1,000 steps."), 413)
        if not all(card.name.isprintable() and card.colour.isprintable() for card in record.cards):
            raise Refusal(_("A card’s name or colour has a character that cannot be shown."))
        *before, last = (state.copy() for state in record.positions())
    except InvalidInput as error:
        raise _not_a_record(error.worded(_)) from None
    except BrokenRecord as broken:
        text = _("Step %(number)s of that record is not legal. %(cause)s")
        values = {"number": broken.index + 1, "cause": objection(broken.cause)}
        raise Refusal(text % values) from None
    with transaction.atomic():
        match = Match.objects.create(
            rules=notation.write_rules(record.rules),
            cards=notation.write_cards(record.cards),
            deal=record.pile,
            snapshot=write_snapshot(last),
            status=Match.Status.OVER,
            number=len(record.steps),
            result=battle.result(last.table) or "",
            stop="" if last.table.ending else Match.Stop.ABORTED,
            kept_until=timezone.now() + UPLOAD_KEPT,
        )
        PlayedStep.objects.bulk_create(
            PlayedStep(
                match=match,
                number=number,
                seat=state.table.mover,
                text=str(step),
                **Report.of(state.table, step)._asdict(),
            )
            for number, (state, step) in enumerate(
                zip(before, map(Step.parse, record.steps), strict=True)
            )
        )
    return match


def remove_old_uploads() -> None:
    for match in Match.objects.filter(kept_until__lt=timezone.now()).only("pk"):
        match.delete()  # one at a time, so that no move waits long for the database


@transaction.atomic
def ask_for_review(*, code: str) -> None:
    match = locked(code)
    if match.reviewed is None:
        match.reviewed, match.review_due = 0, True
        save(match, "reviewed", "review_due")
    enqueue_once("cardgame.tasks.review_matches")


def review(*, seconds: float) -> bool:
    """Go on with the oldest review for about this long. Say whether there was one."""
    match = Match.objects.filter(review_due=True).order_by("pk").first()
    if match is None:
        return False
    try:
        _review(match, seconds)
    except Exception:  # one match's fault must not hold up the others' reviews
        logger.exception("The review of %s failed, and can be asked for again.", match)
        Match.objects.filter(pk=match.pk).update(reviewed=None, review=[], review_due=False)
    return True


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
    still.update(reviewed=done, review=notes, review_due=done < match.number)
