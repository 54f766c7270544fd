"""Saving a locked match, and telling whoever must know: streams, bots, mail and ratings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from crossfire_site.hosting import mail
from crossfire_site.hosting.background import enqueue_once
from crossfire_site.live.services import bump, publish

from ...engine.table import Seat
from ...models import Match
from ...models.matches import LOBBY
from ...selectors.matches import mail_reader
from ...signals import match_changed, match_ended
from ..ratings import rate

BOT_PACE = timedelta(seconds=0.7)
"""The least time between a bot's steps, so that a person can follow them."""


@contextmanager
def saving_changes(match: Match) -> Iterator[None]:
    """Save the columns that the block sets. A list changed in place is not seen.

    A block that changes only another table, in a way that the match's page shows, raises `version`.
    """
    before = _columns(match)
    yield
    changed = _changed(match, before)
    if not changed:
        return
    if changed & {"to_move", "number"}:
        match.bot_due = timezone.now() + BOT_PACE if _is_bots_turn(match) else None
    match.version = before["version"] + 1
    changed = _changed(match, before)
    match.save(update_fields=[*changed, "updated_at"])
    publish(topic=match.topic, version=match.version)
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
    if match.is_of_days:
        _mail(match, changed)
    if match.event_url and "number" in changed:
        transaction.on_commit(lambda: match_changed.send_robust(Match, match=match))
    if "status" in changed:
        tell_lobby(match)
    if "status" in changed and match.status == Match.Status.OVER:
        rate(match)
        transaction.on_commit(lambda: match_ended.send_robust(Match, match=match))


def _mail(match: Match, changed: set[str]) -> None:
    for seat in Seat:
        has_news = match.mover_is(seat) or match.status == Match.Status.OVER
        if "to_move" in changed and has_news and mail_reader(match, seat):
            mail.queue("turn", match.pk, seat.value)
        if "offer_id" in changed and match.offer == seat.other.word and mail_reader(match, seat):
            mail.queue("offer", match.pk, seat.value)


def tell_lobby(match: Match) -> None:
    if match.is_public:  # after the commit, so that no one holds a match's row and waits for this
        transaction.on_commit(lambda: bump(topic=LOBBY), robust=True)
