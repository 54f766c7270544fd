"""Starting a match, sitting down and playing."""

from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services import bot_player
from crossfire_site.common.http import Refusal

from ..engine.errors import IllegalStep, MalformedStep, Why
from ..engine.legal import check
from ..engine.play import play
from ..engine.positions import write_snapshot
from ..engine.state import State, shuffle
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import Report
from ..models import AWAY, Deck, Match, PlayedStep
from ..presenters.words import OBJECTIONS, objection
from ..selectors import awaiting_bots, matches_of, published_decks
from .saving import locked, save, save_position, seat_in, tell_lobby

SYSTEM_RANDOM = SystemRandom()

MOST_AWAITING_BOTS = 30
"""While this many matches wait for a bot's step, no new one starts."""


LESSON_CARDS = 26
LESSON_FIRST = "S02", "S07", "S13", "S18"
"""The learner's opening hand, if the deck has them: ships that can move and use a power, one of
them with a cost."""


def create_match(*, host: Player, bot: str = "", deck_name: str = "", **terms: Any) -> Match:
    """Against the bot of this level, or else with a free seat. `terms` are fields of the match."""
    if deck_name and terms.get("is_rated"):
        raise Refusal(_("A rated match is played with the standard deck."))
    if not (deck := published_decks().filter(name=deck_name or Deck.STANDARD).first()):
        raise Refusal(_("No published deck has that name."))
    terms["deck_name"] = deck_name
    south, north = SYSTEM_RANDOM.sample([host, bot_player(level=bot) if bot else None], 2)
    match = Match(rules=deck.rules, cards=deck.cards, south=south, north=north, **terms)
    _check_may_sit(match, host)
    return deal(match)


def create_lesson(*, host: Player) -> Match:
    """A short match against the cadet, in which the learner moves first."""
    deck = Deck.objects.get(name=Deck.STANDARD)
    cards = SYSTEM_RANDOM.sample(deck.cards, len(deck.cards))
    cards = sorted(cards, key=lambda card: card["id"] not in LESSON_FIRST)[:LESSON_CARDS]
    cadet = bot_player(level="cadet")
    return deal(Match(rules=deck.rules, cards=cards, south=host, north=cadet, is_lesson=True))


def _check_may_sit(match: Match, player: Player) -> None:
    if match.is_rated and player.is_guest:
        raise Refusal(_("Rated matches are for members. Sign in, or play an unrated one."), 403)


@transaction.atomic
def deal(match: Match) -> Match:
    """Shuffle and save a new match, and start it if both seats are taken."""
    if match.has_bot and awaiting_bots().count() >= MOST_AWAITING_BOTS:
        raise Refusal(_("The bots are all busy. Please try again in a minute."), 503)
    match.deal = shuffle(*match.equipment, SYSTEM_RANDOM)
    if match.is_lesson:
        match.deal.sort(key=lambda card: card not in LESSON_FIRST)
    state = State.deal(*match.equipment, match.deal)
    match.snapshot = write_snapshot(state)
    match.save()
    if all(match.players):
        save_position(match, state)
    tell_lobby(match)
    return match


@transaction.atomic
def join(*, code: str, player: Player) -> Match:
    """Take the free seat. For one who is seated already, as after a double click, do nothing."""
    match = locked(code)
    if match.seat_of(player) is None:
        if not all(match.players) and match.status == Match.Status.OVER:
            raise Refusal(_("This invitation has been withdrawn."), 409)
        if match.status != Match.Status.WAITING:
            raise Refusal(_("Someone else has taken that seat. You can watch the match."), 409)
        seat = Seat.NORTH if match.south else Seat.SOUTH
        setattr(match, seat.word, player)
        _check_may_sit(match, player)
        setattr(match, f"{seat.word}_seen", now := timezone.now())
        host_seen = f"{seat.other.word}_seen"  # an absent host's wait for a claim starts here
        setattr(match, host_seen, max(getattr(match, host_seen), now - AWAY))
        save_position(match, match.true_state(), seat.word, "south_seen", "north_seen")
        tell_lobby(match)
    return match


@transaction.atomic
def play_step(*, code: str, player: Player | None, number: int | None, text: str) -> Match:
    """Play a step, if exactly `number` steps came before it."""
    match = locked(code)
    seat = seat_in(match, player)
    if number is None:
        raise Refusal(_("The step needs a number: how many steps came before it."))
    if number != match.number:
        raise Refusal(_("The match had moved on, so nothing was played. Here it is now."), 409)
    if match.status == Match.Status.WAITING:
        raise Refusal(_("The match starts when your opponent takes their seat."))
    if match.status == Match.Status.OVER:
        raise Refusal(str(OBJECTIONS[Why.GAME_OVER]))
    state = match.true_state()
    step = _legal_step(state, seat, text)
    report = Report.of(state.table, step)
    pile = len(state.pile)
    play(state, step)
    drew = len(state.pile) < pile
    PlayedStep.objects.create(
        match=match, number=number, seat=seat, text=str(step), drew=drew, **report._asdict()
    )
    match.number += 1
    match.turns += not state.table.turn_markers
    if match.offer == seat.other.word or match.offered == "takeback":  # playing on declines it
        match.offer = match.offered = ""
    setattr(match, f"{seat.word}_seen", timezone.now())
    save_position(match, state, "number", "turns", "offer", "offered", f"{seat.word}_seen")
    return match


def _legal_step(state: State, seat: Seat, text: str) -> Step:
    if state.table.to_move is seat.other:  # first, or a refusal would tell of the mover's hand
        raise Refusal(_("It is not your turn."))
    try:
        step = Step.parse(text)
        check(state.table, state.hand, step)
    except (MalformedStep, IllegalStep) as error:
        raise Refusal(objection(error)) from None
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
            save(match, seat.word)
    return moved_all
