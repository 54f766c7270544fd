"""Change the hidden cards, and every byte that a viewer gets stays the same."""

from datetime import timedelta
from random import Random

import pytest
from django.test import Client

from cardgame.models import Match
from tests.armada import CARDS, Game, set_position
from tests.support import HTMX

ROUTES = [
    "",
    "view.json",
    "deck.json",
    "record.json",
    "events",
    "log/",
    "replay/",
    "replay/?frames",
]


@pytest.fixture(autouse=True)
def unmasked_csrf_tokens(monkeypatch):
    """Django masks the token afresh for every page."""
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: secret * 2)


@pytest.fixture(autouse=True)
def nobody_goes_away(monkeypatch):
    monkeypatch.setattr("cardgame.selectors.clocks.AWAY", timedelta(days=1))


def everything_seen(game, client, probes):
    responses = [client.get(game.url + route) for route in ROUTES]
    responses.append(client.get("/cards/"))
    for card in probes:
        responses.append(client.get(game.url, {"draft": f"card:{card} own:b1"}, headers=HTMX))
        responses.append(game.step(client, f"build {card} a1"))
        responses.append(game.step(client, f"build {card} b1 {card}", htmx=False))
        responses.append(game.step(client, f"build {card} b1", number=9999))
    for response in responses:
        del response["Expires"]  # the time of day
    return [
        (response.status_code, dict(response.headers), response.content) for response in responses
    ]


def with_other_secrets(state, viewer, random):
    changed = state.copy()
    hidden = [hand for seat, hand in enumerate(changed.hands) if seat != viewer]
    battle, *pool = sorted([*changed.pile, *(card for hand in hidden for card in hand)])
    random.shuffle(pool)
    for hand in hidden:
        hand[:] = [pool.pop() for _ in hand]
    pool.insert(random.randint(0, min(5, len(pool))), battle)
    changed.pile = pool
    return changed


@pytest.mark.parametrize("viewer", [0, 1, None], ids=["south", "north", "spectator"])
def test_hidden_cards_change_nothing_that_a_viewer_gets(site, viewer):
    random = Random(3)
    game = Game()
    client = Client() if viewer is None else (game.south, game.north)[viewer]
    compared = 0
    for index, _ in enumerate(game.play_out(random, most=45)):
        if index % 9 or game.match.status == "over":
            continue
        state, deal = game.match.true_state(), game.match.deal
        changed = with_other_secrets(state, viewer, random)
        assert changed != state
        probes = [hand[0] for hand in (*state.hands, *changed.hands) if hand]
        before = everything_seen(game, client, probes)
        set_position(game.code, changed)
        Match.objects.update(deal=random.sample(deal, len(deal)))
        assert everything_seen(game, client, probes) == before
        set_position(game.code, state)
        compared += 1
    assert compared >= 5


def test_the_comparison_covers_the_choices_and_motions_that_come_with_the_page(site):
    game = Game().open()
    seen = b"".join(content for _, _, content in everything_seen(game, game.south, []))
    assert b'"tree": {' in seen
    assert b'"flights": [["S07", "hand-far", "enemy:b1"]]' in seen


def test_the_comparison_would_notice_a_change_of_the_viewers_own_hand(site):
    game = Game()
    before = everything_seen(game, game.south, [])
    set_position(game.code, with_other_secrets(game.match.true_state(), 1, Random(0)))
    assert everything_seen(game, game.south, []) != before


def test_the_answer_to_my_step_and_its_log_line_hold_nothing_of_the_opponents_draw(site):
    game = Game()
    answer = game.step(game.south, "build S01 b1").text
    for card in game.view(game.north)["hand"]:
        assert card not in answer
        assert CARDS[card].name not in answer
