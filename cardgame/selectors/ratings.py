"""Ratings against people, and the ladder of bots."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from crossfire_site.accounts.models import Player

from ..bots.levels.ladder import Ladder, above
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


def ladder_of(player: Player | None) -> Ladder:
    """A win counts if it was a whole match, with no advice."""
    if player is None:
        return Ladder(frozenset())
    wins = Match.objects.filter(
        Q(south=player, result=Seat.SOUTH.word) | Q(north=player, result=Seat.NORTH.word),
        advice=None,
        is_lesson=False,
        retry=None,
    )
    levels = wins.values_list(Coalesce("south__bot", "north__bot"), flat=True).distinct()
    return Ladder(frozenset(filter(None, levels)))


def next_level(match: Match, seat: Seat) -> str:
    """The level above the bot that this seat has beaten here, if the win counts for the ladder."""
    rival = match.players[seat.other]
    if match.result != seat.word or match.is_helped or match.is_lesson or match.is_retry:
        return ""
    return above(rival.bot) if rival and rival.bot else ""
