"""Every change to a match locks its row, saves, and tells the streams and the bots."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.background import enqueue_once
from crossfire_site.common.http import Refusal
from crossfire_site.live.services import publish

from ..engine import battle
from ..engine.positions import write_snapshot
from ..engine.state import State
from ..engine.table import Seat
from ..models import Match
from ..selectors import matches

BOT_PACE = timedelta(seconds=0.7)
"""The least time between a bot's steps, so that a person can follow them."""


def locked(code: str) -> Match:
    return matches().select_for_update(of=["self"]).get(code=code)


def seat_in(match: Match, player: Player | None) -> Seat:
    if (seat := match.seat_of(player)) is None:
        raise Refusal(_("You have no seat in this match."), 403)
    return seat


def save(match: Match, *fields: str) -> None:
    match.version += 1
    match.save(update_fields=[*fields, "version", "updated_at"])
    publish(topic=match.topic, version=match.version)


def save_position(match: Match, state: State, *fields: str) -> None:
    match.snapshot = write_snapshot(state)
    if result := battle.result(state.table):
        finish(match, result, "snapshot", *fields)
        return
    match.status, match.to_move = Match.Status.PLAYING, state.table.mover.word
    mover = match.players[state.table.mover]
    match.bot_due = timezone.now() + BOT_PACE if mover and mover.bot else None
    save(match, "snapshot", "status", "to_move", "bot_due", *fields)
    if match.bot_due:
        enqueue_once("cardgame.tasks.play_bots")


def finish(match: Match, result: str, *fields: str) -> None:
    match.status, match.result = Match.Status.OVER, result
    match.to_move = match.offer = ""
    match.bot_due = None
    save(match, "status", "result", "to_move", "offer", "bot_due", *fields)
