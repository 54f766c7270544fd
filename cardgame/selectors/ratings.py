"""Ratings against people."""

from django.db.models import QuerySet

from crossfire_site.accounts.models import Player

from ..engine.table import Seat
from ..models import Match, Rating, RatingChange


def best_ratings() -> QuerySet[Rating]:
    ratings = Rating.objects.filter(player__user__is_active=True).select_related("player__user")
    return ratings.order_by("-points")


def rating_of(player: Player | None) -> Rating | None:
    return Rating.objects.filter(player=player).first() if player else None


def points_of(match: Match) -> dict[int, int]:
    """Its players' ratings, by their primary keys."""
    ratings = Rating.objects.filter(pk__in=[match.south_id, match.north_id])
    return dict(ratings.values_list("pk", "points"))


def rating_change(match: Match, seat: Seat) -> RatingChange | None:
    if not (match.is_rated and match.result):
        return None
    return RatingChange.objects.filter(match=match, player=match.players[seat]).first()


def rating_changes(player: Player | None, among: list[Match]) -> dict[int, RatingChange]:
    changes = RatingChange.objects.filter(player=player, match__in=among) if player else []
    return {change.match_id: change for change in changes}
