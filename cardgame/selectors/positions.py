"""What may be seen of a match: a view, the log, advice and, once it is over, the record."""

from collections.abc import Sequence
from typing import Any

from ..engine.notation import write_record
from ..engine.play import MARKERS_A_TURN
from ..engine.record import Record
from ..engine.steps import Step
from ..engine.table import Ending, Seat
from ..engine.view import Played, Report, View
from ..models import Match


def view_of(match: Match, seat: Seat | None) -> View:
    """Nobody sees a hand before both sit, so a host cannot deal again until they like theirs."""
    state = match.true_state()
    if match.stop:
        state.table.ending = Ending.STOPPED
    is_unstarted = match.status == Match.Status.WAITING or match.is_withdrawn
    return View.of(state, None if is_unstarted or match.is_covered else seat)


def log_of(match: Match, last: int | None = None) -> list[Played]:
    """The last steps or all of them, newest first, up to the position that `match` holds."""
    first = max(match.number - last, 0) if last else 0
    steps = match.steps.filter(number__gte=first, number__lt=match.number).reverse()
    fields = steps.values_list("number", "seat", "text", "actor", "subject", "drew")
    return [
        Played(number, Seat(seat), Step.parse(text), Report(actor, subject), drew)
        for number, seat, text, actor, subject, drew in fields
    ]


def advice_for(match: Match, seat: Seat | None, log: Sequence[Played] = ()) -> list[str]:
    """The advised steps that are still to play. Pass the latest of the log, if it is at hand."""
    if not match.is_helped or seat is None or match.to_move != seat.word:
        return []
    return match.advice.still_to_play(log or log_of(match, MARKERS_A_TURN + 1))


def can_take_back(match: Match, seat: Seat, log: Sequence[Played]) -> bool:
    """Only one's own last step, unrated, and only if it drew and showed no card."""
    if match.is_rated or match.event_url or match.status != Match.Status.PLAYING or not log:
        return False
    if match.clock and not match.clock.can_take_back(seat):
        return False
    return log[0].seat is seat and not log[0].step.card and not log[0].drew


def record_of(match: Match) -> dict[str, Any] | None:
    """The record shows every card, so there is none until the match is over."""
    if match.status != Match.Status.OVER:
        return None
    return write_record(record_from(match))


def record_from(match: Match) -> Record:
    steps = tuple(match.steps.values_list("text", flat=True))
    stop = "" if match.stop in (Match.Stop.UNSTATED, Match.Stop.SETTLED) else match.stop
    result = match.result if match.stop else ""  # a battle's result is in the steps
    return Record(*match.equipment, tuple(match.deal), steps, stop, result)
