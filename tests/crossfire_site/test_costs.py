from functools import partial
from random import Random

from puzzles.models import Challenge
from tests.armada import Game
from tests.crossfire_site.routes import signed_in
from tests.support import HTMX, statements


def queries(request):
    with statements() as made:
        assert request().status_code == 200
    return sum("SAVEPOINT" not in sql for sql in made)


def test_a_step_takes_the_same_queries_all_through_a_match(site):
    game, random, counts = (
        Game(host=signed_in("Ann"), guest=signed_in("Bob"), rated="on"),
        Random(1),
        [],
    )
    while to_move := game.match.to_move:
        view = game.view(client := getattr(game, to_move))
        step = random.choice(view["legal"])
        counts.append(queries(partial(game.step, client, step, view["number"])))
    assert set(counts[:-1]) == {9}  # the last also rates the match


def test_laying_a_tile_takes_the_same_queries(site, client):
    client.post("/puzzles/1/restart/")
    tiles = Challenge.objects.get(number=1).solution[:-1]
    assert {
        queries(lambda laid=laid: client.post("/puzzles/1/lay/", laid, headers=HTMX))
        for laid in tiles
    } == {6}
