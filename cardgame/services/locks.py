"""Row locks. So that no two transactions can wait for each other, each takes them in this order:

1. the heartbeat, or the lobby's topic
2. accounts
3. players
4. classes, and then rooms
5. matches
6. ratings

Rows of one kind are locked in the order of their keys. SQLite has one lock for everything.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from crossfire_site.accounts.models import Player

from ..models import Match, Rating
from ..selectors.matches import matches


def lock_match(code: str) -> Match:
    match = matches().select_for_update(of=["self"]).get(code=code)
    # After a wait, PostgreSQL reads the locked row afresh, but not the rows joined to it.
    if [player and player.pk for player in match.players] != [match.south_id, match.north_id]:
        return matches().get(code=code)
    return match


def lock_matches(found: QuerySet[Match]) -> None:
    """With any that were added during the wait, as a rematch can be."""
    keys = found.order_by("pk").select_for_update(of=["self"]).values_list("pk", flat=True)
    held: list[int] = []
    while (now_held := list(keys.all())) != held:
        held = now_held


def lock_ratings(players: Iterable[Player]) -> dict[Player, Rating]:
    """One who has no rating yet is given the first one."""
    return {
        player: Rating.objects.select_for_update().get_or_create(player=player)[0]
        for player in sorted(set(players), key=lambda player: player.pk)
    }
