"""Starting a match.

Its `terms` are any of its fields, and `tie_break`. Without that, the deck's own rule applies.
"""

from dataclasses import replace
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.accounts.services.members import bot_player
from crossfire_site.core.http import Refusal

from ...engine.notation import write_rules
from ...engine.positions import write_snapshot
from ...engine.state import State, shuffle
from ...models import Deck, Match
from ...selectors.matches import awaiting_bots, published_decks
from . import transitions
from .play import check_may_sit
from .saving import saving_changes, tell_lobby

SYSTEM_RANDOM = SystemRandom()

MAX_AWAITING_BOTS = 30
"""While this many matches wait for a bot's step, no new one starts."""

LESSON_CARDS = 26
LESSON_FIRST = "S02", "S07", "S13", "S21"
"""The learner's opening hand, if the deck has them: ships that can move and use a power, one of
them with a cost."""


def create_match(*, host: Player, bot: str = "", **terms: Any) -> Match:
    """Against the bot of this level, or else with a free seat."""
    south, north = SYSTEM_RANDOM.sample([host, bot_player(level=bot) if bot else None], 2)
    return _seat(new_match(south=south, north=north, **terms))


def start_match(*, south: Player, north: Player, **terms: Any) -> Match:
    """Seat these two, and start the clock."""
    if south == north:
        raise Refusal(_("Nobody can hold both seats of a match."), code="same_player")
    return _seat(new_match(south=south, north=north, **terms))


def create_shared_match(*, host: Player, **terms: Any) -> Match:
    """Pass-and-play, on the host's device."""
    return _seat(new_match(south=host, is_shared=True, **terms))


def new_match(deck_name: str = "", tie_break: bool | None = None, **fields: Any) -> Match:
    """Not yet dealt or saved."""
    if deck_name and fields.get("is_rated"):
        raise Refusal(_("A rated match is played with the standard deck."), code="unrated_deck")
    deck = published_decks().filter(name=deck_name or Deck.STANDARD).first()
    if deck is None:
        raise Refusal(_("No published deck has that name."), code="unknown_deck")
    rules = deck.rules
    if tie_break is not None:
        rules = write_rules(replace(deck.equipment[0], tie_break=tie_break))
    return Match(rules=rules, cards=deck.cards, deck_name=deck_name, **fields)


def create_lesson(*, host: Player, tie_break: bool | None = None) -> Match:
    """A short match against the cadet, in which the learner moves first."""
    cadet = bot_player(level="cadet")
    match = new_match(tie_break=tie_break, south=host, north=cadet, is_lesson=True)
    cards = SYSTEM_RANDOM.sample(match.cards, len(match.cards))
    match.cards = sorted(cards, key=lambda card: card["id"] not in LESSON_FIRST)[:LESSON_CARDS]
    return _seat(match)


@transaction.atomic
def _seat(match: Match) -> Match:
    for player in filter(None, match.players):
        check_may_sit(match, player)
    hold_players(*match.players)
    return deal(match)


def deal(match: Match) -> Match:
    """Shuffle and save a new match. It needs a transaction."""
    if match.has_bot:
        check_bots_are_free()
    match.deal = shuffle(*match.equipment, SYSTEM_RANDOM)
    if match.is_lesson:
        match.deal.sort(key=lambda card: card not in LESSON_FIRST)
    return save_new(match, State.deal(*match.equipment, match.deal))


def save_new(match: Match, state: State) -> Match:
    """It starts from this position, once both seats are taken."""
    match.snapshot = write_snapshot(state)
    match.save()
    if match.is_full:
        with saving_changes(match):
            transitions.go_on(match, state, timezone.now())
    else:
        tell_lobby(match)
    return match


def check_bots_are_free() -> None:
    if awaiting_bots().count() >= MAX_AWAITING_BOTS:
        message = _("The bots are all busy. Please try again in a minute.")
        raise Refusal(message, 503, "bots_busy")
