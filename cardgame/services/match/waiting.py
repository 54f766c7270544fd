"""Waiting for an opponent from elsewhere on the site, such as at a bot's table."""

from contextlib import suppress

from django.db import OperationalError

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.sqlite import without_waiting

from ...models import Match
from ...selectors.calls import Held, held_by
from ...selectors.clocks import is_in_sight
from ..clocks.presence import seen_for
from .acting import act
from .ending import Expire
from .pairing import meet
from .saving import tell_lobby


def keep_waiting(*, player: Player, at: str = "", seconds: int | None = None) -> list[Held]:
    """Keep their open seats and offers of a rematch standing, and give those that do.

    `at` is the code of the table that they are looking at, which speaks for itself.
    """
    held = held_by(player)
    asking = [one for one in held if one.is_asking]
    if any(one.is_live for one in held):
        for one in asking:
            _stand_down(one)
        return []
    for one in asking:
        if one.match.code != at:
            _be_seen_elsewhere(one, seconds)
    return asking


def note_page(*, player: Player | None, at: str = "") -> bool:
    """With no JavaScript, loading a page is their only sign. Say whether they wait elsewhere."""
    if player is None:
        return False
    with suppress(OperationalError), without_waiting():
        return any(one.match.code != at for one in keep_waiting(player=player, at=at))
    return True


def look_for_opponents(*, player: Player, at: str, seconds: int | None) -> None:
    """What an open page does every few seconds, while its player waits."""
    for one in keep_waiting(player=player, at=at, seconds=seconds):
        if one.match.is_public and one.match.status == Match.Status.WAITING:
            meet(player=player, own=one.match)


def _be_seen_elsewhere(held: Held, seconds: int | None) -> None:
    match, seat = held.match, held.seat
    if match.is_awaited(seat) and not held.can_lapse:
        return
    unchanged = Match.objects.filter(pk=match.pk, version=match.version)
    unchanged.update(**{f"{seat.word}_seen": seen_for(seconds), f"{seat.word}_awaited": True})
    if match.status == Match.Status.WAITING and not is_in_sight(match, seat):
        tell_lobby(match)


def _stand_down(held: Held) -> None:
    """One who is in a live match cannot come to another. Their seat is back once it is over."""
    match, seat = held.match, held.seat
    if match.offer:
        with suppress(Refusal, Match.DoesNotExist):
            act(match.code, None, Expire())
    elif match.is_public and match.is_awaited(seat) and is_in_sight(match, seat):
        _be_seen_elsewhere(held, seconds=0)
        tell_lobby(match)
