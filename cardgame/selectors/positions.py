"""What may be seen of a match: a view, the log, advice and, once it is over, the whole story."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import coach
from ..bots.coach.reasons import Reason, explain
from ..engine.notation import write_record
from ..engine.play import MARKERS_A_TURN
from ..engine.record import Record
from ..engine.state import State
from ..engine.steps import Step
from ..engine.table import Ending, Seat
from ..engine.view import Played, Report, View, play_logged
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


class BetterTurn(NamedTuple):
    """One that the review would have played."""

    gain: float
    played: list[Played]  # oldest first
    reason: Reason
    views: list[View]  # each seat's, after it


class Story(NamedTuple):
    """Each part goes by how many steps have been played."""

    views: dict[int, list[View]]  # each seat's, at the moments asked for
    south_chances: Sequence[float]
    better: dict[int, BetterTurn]


def story_of(match: Match, moments: range) -> Story:
    """Only for a match that is over."""
    record = record_from(match)
    states = record.positions()
    notes = match.review.notes if hasattr(match, "review") else []
    return Story(
        {at: _both_views(states[at]) for at in moments if at < len(states)},
        coach.south_chances(record),
        {note["at"]: _better_turn(record, states, **note) for note in notes},
    )


def _better_turn(
    record: Record, states: list[State], at: int, steps: list[str], gain: float
) -> BetterTurn:
    last = len(record.steps)
    later_turns = (one for one in range(at + 1, last) if not states[one].table.turn_markers)
    end, after_reply = next(later_turns, last), next(later_turns, last)
    played, better = ([Step.parse(text) for text in one] for one in (record.steps[at:end], steps))
    reason = explain(states[at], played, better, states[after_reply].table)
    state = states[at].copy()
    log = [play_logged(state, step) for step in better]
    state.table.ending = None  # its battle never came
    return BetterTurn(gain, log, reason, _both_views(state))


def _both_views(state: State) -> list[View]:
    return [View.of(state, seat) for seat in Seat]
