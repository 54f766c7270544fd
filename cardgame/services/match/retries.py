"""Playing a finished match on from one of its turns, against a bot."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.accounts.services.members import bot_player
from crossfire_site.core.http import Refusal

from ...engine.record import Record
from ...engine.state import reshuffle
from ...models import Match, PlayedStep, Retry
from ...selectors.ladder import fair_level
from ...selectors.positions import record_from
from .starting import SYSTEM_RANDOM, check_bots_are_free, save_new


@transaction.atomic
def retry_turn(*, original: Match, player: Player, at: int) -> Match:
    """The player takes the seat that was to move after `at` steps. It is unrated and untimed."""
    record = record_up_to(original, at)
    hold_players(player)
    seat = record.replay().table.mover
    untouched = {"number": at, "status": Match.Status.PLAYING, seat.word: player}
    if again := Match.objects.filter(retry__original=original, retry__at=at, **untouched).first():
        return again  # a second press
    check_bots_are_free()
    record = _reshuffled(record)
    match = Match(
        rules=original.rules,
        cards=original.cards,
        deck_name=original.deck_name,
        deal=list(record.pile),
        number=at,
        **{seat.word: player, seat.other.word: bot_player(level=_level(original, player))},
    )
    save_new(match, record.replay())
    Retry.objects.create(match=match, original=original, at=at)
    PlayedStep.objects.bulk_create(PlayedStep.of(match, played) for played in record.log())
    return match


def record_up_to(original: Match, at: int) -> Record:
    """Or a Refusal, unless a turn starts there."""
    if original.status != Match.Status.OVER:
        raise Refusal(_("A turn can be tried again once the match is over."), 409, "not_over")
    whole = record_from(original)
    record = replace(whole, steps=whole.steps[:at], stop="", result="")
    table = record.replay().table
    if not 0 <= at <= original.number or table.turn_markers or table.ending:
        raise Refusal(_("No turn of this match starts at that step."), code="no_turn")
    return record


def _reshuffled(record: Record) -> Record:
    """The replay has shown what was drawn next, so the cards still in the pile change places."""
    drawn = len(record.pile) - len(record.replay().pile)
    return replace(record, pile=tuple(reshuffle(record.pile, drawn, SYSTEM_RANDOM)))


def _level(original: Match, player: Player) -> str:
    """The bot that played in it, or else the one that the player should meet next."""
    bots = (one.bot for one in original.players if one and one.bot)
    return next(bots, None) or fair_level(player)
