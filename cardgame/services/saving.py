"""Saving a locked match, and telling whoever must know: streams, bots, mail and ratings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.hosting import mail
from crossfire_site.hosting.background import enqueue_once
from crossfire_site.live.services import bump, publish

from ..engine.state import State
from ..engine.table import Seat
from ..models import LOBBY, Match
from ..selectors import mail_reader
from ..signals import match_changed, match_ended
from . import transitions
from .locks import lock_match
from .ratings import rate

BOT_PACE = timedelta(seconds=0.7)
"""The least time between a bot's steps, so that a person can follow them."""


def seat_in(match: Match, player: Player | None) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(_("You have no seat in this match."), 403, "not_seated")
    return seat


@contextmanager
def saving_changes(match: Match, *fields: str) -> Iterator[None]:
    """Save the columns that the block sets, and `fields`. A list changed in place is not seen."""
    before = _columns(match)
    yield
    changed = _changed(match, before)
    if not changed and not fields:
        return
    if changed & {"to_move", "number"}:
        match.bot_due = timezone.now() + BOT_PACE if _is_bots_turn(match) else None
    changed = _changed(match, before)
    save(match, *changed, *fields)
    _tell(match, changed)


def _columns(match: Match) -> dict[str, Any]:
    loaded = vars(match)  # a deferred column is not there, and is not fetched
    names = (field.attname for field in Match._meta.concrete_fields)
    return {name: loaded[name] for name in names if name in loaded}


def _changed(match: Match, before: dict[str, Any]) -> set[str]:
    return {name for name, value in before.items() if getattr(match, name) != value}


def _is_bots_turn(match: Match) -> bool:
    mover = match.players[match.mover] if match.to_move else None
    return bool(mover and mover.bot)


def _tell(match: Match, changed: set[str]) -> None:
    if match.bot_due and "bot_due" in changed:
        enqueue_once("cardgame.tasks.play_bots")
    if "to_move" in changed and match.control and not match.is_live:
        for seat in Seat:
            if mail_reader(match, seat):
                mail.queue("turn", match.pk, seat.value)
    if match.event_url and "number" in changed:
        transaction.on_commit(lambda: match_changed.send_robust(Match, match=match))
    if "status" in changed:
        tell_lobby(match)
    if "status" in changed and match.status == Match.Status.OVER:
        rate(match)
        transaction.on_commit(lambda: match_ended.send_robust(Match, match=match))


def save(match: Match, *fields: str) -> None:
    match.version += 1
    match.save(update_fields=[*fields, "version", "updated_at"])
    publish(topic=match.topic, version=match.version)


def tell_lobby(match: Match) -> None:
    if match.is_public:  # after the commit, so that no one holds a match's row and waits for this
        transaction.on_commit(lambda: bump(topic=LOBBY), robust=True)


def locked(code: str) -> Match:
    return lock_match(code)


def save_position(match: Match, state: State, *fields: str) -> None:
    with saving_changes(match, *fields):
        transitions.go_on(match, state, timezone.now())


def finish(match: Match, result: str, *fields: str) -> None:
    with saving_changes(match, *fields):
        transitions.end(match, result, timezone.now(), match.stop)


def stop(match: Match, how: Match.Stop, result: str) -> Match:
    """End the match without a battle."""
    with saving_changes(match):
        transitions.end(match, result, timezone.now(), how)
    return match
