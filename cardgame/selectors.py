from typing import Any

from django.db.models import Q, QuerySet

from crossfire_site.accounts.models import Player

from .engine.notation import write_record
from .engine.record import Record
from .engine.steps import Step
from .engine.table import Ending, Seat
from .engine.view import Played, Report, View
from .models import Match


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("south__user", "north__user")


def matches_of(player: Player) -> QuerySet[Match]:
    """Most recently changed first, without their cards."""
    mine = matches().filter(Q(south=player) | Q(north=player))
    return mine.defer("rules", "cards", "deal", "snapshot").order_by("-updated_at")


def awaiting_bots() -> QuerySet[Match]:
    return matches().filter(bot_due__isnull=False)


def are_opponents(one: Player, other: Player) -> bool:
    return Match.objects.filter(Q(south=one, north=other) | Q(south=other, north=one)).exists()


def rematch_url(match: Match) -> str:
    return Match.objects.only("code").get(pk=match.rematch_id or 0).get_absolute_url()


def view_of(match: Match, seat: Seat | None) -> View:
    """Nobody sees a hand before both sit, so a host cannot deal again until they like theirs."""
    state = match.true_state()
    if match.stop:
        state.table.ending = Ending.STOPPED
    return View.of(state, None if match.status == Match.Status.WAITING else seat)


def log_of(match: Match, last: int | None = None) -> list[Played]:
    """The last steps or all of them, newest first, up to the position that `match` holds."""
    first = max(match.number - last, 0) if last else 0
    rows = match.steps.filter(number__gte=first, number__lt=match.number).order_by("-number")
    return [
        Played(row.number, Seat(row.seat), Step.parse(row.text), Report(row.actor, row.subject))
        for row in rows
    ]


def record_of(match: Match) -> dict[str, Any] | None:
    """The record shows every card, so there is none until the match is over."""
    if match.status != Match.Status.OVER:
        return None
    steps = tuple(match.steps.values_list("text", flat=True))
    return write_record(Record(*match.equipment, tuple(match.deal), steps))
