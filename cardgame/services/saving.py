"""Every change to a match locks its row, saves, and tells the streams and the bots."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.background import enqueue_once
from crossfire_site.common.http import Refusal
from crossfire_site.live.services import bump, publish

from ..engine import battle
from ..engine.positions import write_snapshot
from ..engine.state import State
from ..engine.table import Seat
from ..models import LOBBY, Match
from ..selectors import matches
from .ratings import rate

CLOCK_FIELDS = "seconds", "deadline", "mail_due"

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
    if match.to_move != state.table.mover.word:
        _hand_over(match, state.table.mover)
    mover = match.players[state.table.mover]
    match.bot_due = timezone.now() + BOT_PACE if mover and mover.bot else None
    save(match, "snapshot", "status", "to_move", "bot_due", *CLOCK_FIELDS, *fields)
    if match.bot_due:
        enqueue_once("cardgame.tasks.play_bots")


def _hand_over(match: Match, mover: Seat) -> None:
    """Give the turn, and with it the running clock, to this seat."""
    if control := match.control:
        match.seconds = match.seconds_left() or [control.start] * len(Seat)
        if match.to_move:
            match.seconds[mover.other] = control.after_turn(match.seconds[mover.other])
        match.deadline = timezone.now() + timedelta(seconds=match.seconds[mover])
        match.mail_due = not control.is_live
        if match.mail_due:
            enqueue_once("cardgame.tasks.send_mail")
    match.status, match.to_move = Match.Status.PLAYING, mover.word


def finish(match: Match, result: str, *fields: str) -> None:
    match.seconds = match.seconds_left()
    match.status, match.result = Match.Status.OVER, result
    match.to_move = match.offer = match.offered = ""
    match.bot_due = match.deadline = None
    match.mail_due = False
    save(
        match, "status", "result", "to_move", "offer", "offered", "bot_due", *CLOCK_FIELDS, *fields
    )
    rate(match)
    tell_lobby(match)


def stop(match: Match, how: Match.Stop, result: str) -> Match:
    """End the match without a battle."""
    match.stop = how
    finish(match, result, "stop")
    return match


def tell_lobby(match: Match) -> None:
    if match.is_public:  # after the commit, so that no one holds a match's row and waits for this
        transaction.on_commit(lambda: bump(topic=LOBBY), robust=True)
