"""Record files, stored for a while as finished matches with nobody seated."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from crossfire_site.core.imports import is_plain_text, lines_of, on_line
from crossfire_site.core.jsonlines import read_documents
from crossfire_site.hosting.heartbeats import uptime_ago

from ..engine import battle, notation
from ..engine.errors import InvalidInput
from ..engine.positions import write_snapshot
from ..engine.record import BrokenRecord, Record
from ..engine.state import State
from ..engine.table import Seat
from ..models import Match, PlayedStep
from ..words import objection

MAX_UPLOADED_BYTES = 200_000
MAX_UPLOADED_STEPS = 1_000
MAX_NAME_LENGTH = 150  # a member's
UPLOAD_KEPT = timedelta(days=30)


def upload(*, content: bytes) -> Match:
    value = _only_document(content)
    try:
        record = notation.read_record(value)
        _check_fit(record)
        last = record.replay()
        stop, result = _ending(value, last)
    except InvalidInput as error:
        raise _not_a_record(error.worded(_)) from None
    except BrokenRecord as broken:
        text = _("Step %(number)s of that record is not legal. %(cause)s")
        values = {"number": broken.index + 1, "cause": objection(broken.cause)}
        raise Refusal(text % values, code="illegal_step") from None
    log, now = record.log(), timezone.now()
    with transaction.atomic():
        match = Match.objects.create(
            rules=notation.write_rules(record.rules),
            cards=notation.write_cards(record.cards),
            deal=record.pile,
            seat_names=_names(value),
            snapshot=write_snapshot(last),
            status=Match.Status.OVER,
            number=len(record.steps),
            result=result,
            stop=stop,
            is_tie_broken=not stop and battle.is_tie_broken(last.table),
            moved_at=now,
            ended_at=now,
            kept_until=now + UPLOAD_KEPT,
        )
        PlayedStep.objects.bulk_create(PlayedStep.of(match, played) for played in log)
    return match


def remove_old_uploads() -> int:
    """Returns how many."""
    old = Match.objects.filter(kept_until__lt=uptime_ago(UPLOAD_KEPT) + UPLOAD_KEPT).only("pk")
    for match in old:
        match.delete()  # one at a time, so that no move waits long for the database
    return len(old)


def _not_a_record(cause: str) -> Refusal:
    message = _("That is not a valid record: %(cause)s.") % {"cause": cause}
    return Refusal(message, code="bad_record")


def _only_document(content: bytes) -> Any:
    if len(content) > MAX_UPLOADED_BYTES:
        raise Refusal(_("A record may be at most 200 KB."), 413)
    documents = list(read_documents(lines_of(content)))
    for document in documents:
        if document.error:
            raise _not_a_record(on_line(document.line, document.error))
    if len(documents) != 1:
        raise Refusal(_("The file must hold exactly one record."), code="bad_record")
    return documents[0].value


def _check_fit(record: Record) -> None:
    if len(record.steps) > MAX_UPLOADED_STEPS:
        raise Refusal(_("A record may have at most 1,000 steps."), 413)
    if not all(is_plain_text(card.name + card.colour) for card in record.cards):
        message = _("A card’s name or colour has a character that cannot be shown.")
        raise Refusal(message, code="bad_record")


def _names(record: dict[str, Any]) -> list[str]:
    """A record is whole without them, so any that cannot be shown are left out, and not refused."""
    names = record.get("names")
    if not isinstance(names, list) or len(names) != len(Seat):
        return []
    shown = [
        name.strip()[:MAX_NAME_LENGTH] if isinstance(name, str) and is_plain_text(name) else ""
        for name in names
    ]
    return shown if any(shown) else []


def _ending(record: dict[str, Any], last: State) -> tuple[str, str]:
    """Its stop and its result. If the steps reach the battle, that decides."""
    if result := battle.result(last.table):
        return "", result
    stop, result = notation.read_ending(record)
    implied = {"": Match.Stop.ABORTED, "draw": Match.Stop.AGREED}.get(result, Match.Stop.UNSTATED)
    return stop or implied, result
