"""Who may take a seat."""

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..models import Match
from .locks import lock_players


def hold_players(*players: Player | None) -> None:
    """Keep those who are about to sit from being removed or merged until the commit."""
    if not lock_players(player for player in players if player and not player.bot):
        message = _("That player has just signed in or been removed. Reload the page.")
        raise Refusal(message, 409, "player_gone")


def check_may_sit(match: Match, player: Player) -> None:
    if match.is_rated and player.is_guest:
        message = _("Rated matches are for members. Sign in, or play an unrated one.")
        raise Refusal(message, 403, "members_only")
