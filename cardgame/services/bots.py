"""Bots at the table. Each gets its seat's view, and plays through `act` as a person does."""

import logging
from datetime import timedelta
from random import Random
from time import sleep

from django.utils import timezone

from crossfire_site.core.http import Refusal

from ..bots.levels import by_network
from ..bots.levels.ladder import LEVELS
from ..models import Match
from ..selectors.matches import awaiting_bots
from ..selectors.positions import view_of
from .match.acting import act
from .match.play import PlayStep
from .match.saving import BOT_PACE

AFTER_A_FAULT = timedelta(seconds=30)

logger = logging.getLogger(__name__)


def play_due_step() -> bool:
    """Play one step in the match that has waited longest. Say whether there was one."""
    horizon = timezone.now() + BOT_PACE
    match = awaiting_bots().filter(bot_due__lte=horizon).order_by("bot_due").first()
    if match is None:
        return False
    try:
        _play(match, waiting=awaiting_bots().count())
    except Exception:  # one match's fault must not stop the others' bots
        logger.exception("The bot of %s failed, and will try again.", match)
        still = Match.objects.filter(pk=match.pk, version=match.version)
        still.update(bot_due=timezone.now() + AFTER_A_FAULT)
    return True


def _play(match: Match, waiting: int) -> None:
    seat = match.mover
    player, view = match.players[seat], view_of(match, seat)
    assert player
    assert player.bot
    assert match.bot_due
    if player.bot == "admiral":
        step = by_network.best_planned(view, Random(), by_network.ADMIRAL_WORK // max(waiting, 1))
    else:
        step = LEVELS[player.bot](view, Random())
    sleep(max((match.bot_due - timezone.now()).total_seconds(), 0))
    try:
        act(match.code, player, PlayStep(match.number, str(step), chosen_for=match.version))
    except (Refusal, Match.DoesNotExist):
        if Match.objects.filter(pk=match.pk, version=match.version).exists():
            raise  # otherwise the match had only moved on, as by a resignation
