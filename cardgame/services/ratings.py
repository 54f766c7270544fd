"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from ..engine.table import Seat
from ..models import Match, Rating, RatingChange

MODEL = PlackettLuce()


def rate(match: Match) -> None:
    """Call it in the transaction that ends the match. A second call would break a constraint."""
    players = [player for player in match.players if player]
    if not (match.is_rated and match.result and len(players) == len(Seat)):
        return
    held = {
        player: Rating.objects.select_for_update().get_or_create(player=player)[0]
        for player in sorted(players, key=lambda player: player.pk)  # one order, so no deadlock
    }
    teams = [[MODEL.rating(held[player].mu, held[player].sigma)] for player in players]
    ranks = [float(match.result == seat.other.word) for seat in Seat]
    for player, [new] in zip(players, MODEL.rate(teams, ranks=ranks), strict=True):
        rating, before = held[player], held[player].points
        rating.mu, rating.sigma, rating.matches = new.mu, new.sigma, rating.matches + 1
        rating.points = Rating.points_for(new.mu, new.sigma)
        rating.save()
        RatingChange.objects.create(match=match, player=player, before=before, after=rating.points)
