"""A short match that south loses, and its review."""

from cardgame.services.reviews import work_on_reviews
from tests.armada import Game

BLUNDERS = (
    *("build S04 b1 S02 S03", "build S06 b1 S05 S08 S10"),
    *("build S01 b1", "build S07 c1"),  # south scraps Herald for the weakest ship
)
BLUNDER_AT = 2


def lost_match(host=None):
    game = Game(host=host)
    if host:
        game.seat_south(host)
    for step in BLUNDERS:
        assert game.step(getattr(game, game.match.to_move), step).status_code == 200
    game.south.post(game.url + "resign/")
    return game


def finish_reviews():
    while work_on_reviews(seconds=1):
        pass


def reviewed_match(host=None):
    game = lost_match(host)
    game.south.post(game.url + "replay/")
    finish_reviews()
    return game
