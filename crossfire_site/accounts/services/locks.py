"""The players' lock, which both games take. `cardgame.services.locks` gives the order of all."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from ..models import Player


def lock_players(players: Iterable[Player]) -> bool:
    """Say whether all of them still exist."""
    keys = {player.pk for player in players}
    # A match that ends checks its players' keys as it commits, and `no_key` lets that through.
    rows = Player.objects.filter(pk__in=keys).order_by("pk").select_for_update(no_key=True)
    return len(rows) == len(keys)


def hold_players(*players: Player | None) -> None:
    """Keep those who are about to play from being removed or merged until the commit."""
    if not lock_players(player for player in players if player and not player.bot):
        message = _("That player has just signed in or been removed. Reload the page.")
        raise Refusal(message, 409, "player_gone")
