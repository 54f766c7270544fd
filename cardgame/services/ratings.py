"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from ..engine.table import Seat
from ..models import Match, RatingChange
from .locks import lock_ratings

MODEL = PlackettLuce()


def rate(match: Match) -> None:
    """Call it in the transaction that ends the match. A second call would break a constraint."""
    players = [player for player in match.players if player]
    if not (match.is_rated and match.result and match.have_both_played and all(match.players)):
        return
    held = lock_ratings(players)
    teams = [[MODEL.rating(held[player].mu, held[player].sigma)] for player in players]
    ranks = [float(match.result == seat.other.word) for seat in Seat]
    for player, [new] in zip(players, MODEL.rate(teams, ranks=ranks), strict=True):
        rating, before = held[player], held[player].points
        rating.mu, rating.sigma, rating.matches = new.mu, new.sigma, rating.matches + 1
        # A cautious estimate, so that one lucky match does not top the board.
        rating.points = round(1000 + 20 * (new.mu - 3 * new.sigma))
        rating.save()
        RatingChange.objects.create(match=match, player=player, before=before, after=rating.points)
