"""Everything that changes a match. Each change locks its row, saves, and tells the streams."""

from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.http import Refusal
from crossfire_site.live.services import publish

from ..engine import battle
from ..engine.errors import IllegalStep, MalformedStep
from ..engine.legal import check
from ..engine.play import play
from ..engine.positions import write_snapshot
from ..engine.state import State, shuffle
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import Report
from ..models import Deck, Match, PlayedStep
from ..presenters.words import OBJECTIONS
from ..selectors import matches, matches_of

SYSTEM_RANDOM = SystemRandom()


def create_match(*, host: Player) -> Match:
    deck = Deck.objects.get(name=Deck.STANDARD)
    match = Match(rules=deck.rules, cards=deck.cards)
    setattr(match, SYSTEM_RANDOM.choice(list(Seat)).word, host)
    match.deal = shuffle(*match.equipment, SYSTEM_RANDOM)
    match.snapshot = write_snapshot(State.deal(*match.equipment, match.deal))
    match.save()
    return match


def _locked(code: str) -> Match:
    return matches().select_for_update(of=["self"]).get(code=code)


def _save(match: Match, *fields: str) -> None:
    match.version += 1
    match.save(update_fields=[*fields, "version", "updated_at"])
    publish(topic=match.topic, version=match.version)


def _keep(match: Match, state: State, *fields: str) -> None:
    match.snapshot = write_snapshot(state)
    match.result = battle.result(state.table) or ""
    match.status = Match.Status.OVER if match.result else Match.Status.PLAYING
    match.to_move = "" if match.result else state.table.mover.word
    _save(match, "snapshot", "result", "status", "to_move", *fields)


@transaction.atomic
def join(*, code: str, player: Player) -> Match:
    """Take the free seat. For one who is seated already, as after a double click, do nothing."""
    match = _locked(code)
    if match.seat_of(player) is None:
        if match.status != Match.Status.WAITING:
            raise Refusal(_("Someone else has taken that seat. You can watch the match."), 409)
        seat = Seat.NORTH if match.south else Seat.SOUTH
        setattr(match, seat.word, player)
        _keep(match, match.true_state(), seat.word)
    return match


@transaction.atomic
def play_step(*, code: str, player: Player | None, number: int | None, text: str) -> Match:
    """Play a step, if exactly `number` steps came before it."""
    match = _locked(code)
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(_("You have no seat in this match."), 403)
    if number is None:
        raise Refusal(_("The step needs a number: how many steps came before it."))
    if number != match.number:
        raise Refusal(_("The match had moved on, so nothing was played. Here it is now."), 409)
    if match.status == Match.Status.WAITING:
        raise Refusal(_("The match starts when your opponent takes their seat."))
    state = match.true_state()
    step = _legal_step(state, seat, text)
    report = Report.of(state.table, step)
    play(state, step)
    PlayedStep.objects.create(
        match=match, number=number, seat=seat, text=str(step), **report._asdict()
    )
    match.number += 1
    _keep(match, state, "number")
    return match


def _legal_step(state: State, seat: Seat, text: str) -> Step:
    if state.table.to_move is seat.other:  # first, or a refusal would tell of the mover's hand
        raise Refusal(_("It is not your turn."))
    try:
        step = Step.parse(text)
        check(state.table, state.hand, step)
    except MalformedStep:
        raise Refusal(_("That is not a step: its verb or its number of words is wrong.")) from None
    except IllegalStep as error:
        raise Refusal(str(OBJECTIONS[error.why])) from None
    return step


def hand_over_seats(*, giver: Player, taker: Player) -> bool:
    """Move each seat that does not face the taker, and say if that was all. Needs a transaction."""
    moved_all = True
    for match in matches_of(giver).order_by("pk").select_for_update(of=["self"]):
        seat = match.seat_of(giver)
        if seat is None or match.seat_of(taker) is not None:
            moved_all = False
        else:
            setattr(match, seat.word, taker)
            _save(match, seat.word)
    return moved_all
