"""The review as a player and a program meet it."""

from types import SimpleNamespace

import pytest
from django.test import Client

from cardgame import coach
from cardgame.engine.table import Seat
from cardgame.engine.view import View
from cardgame.models import Match, Retry, Review
from cardgame.presenters.review import costliest, deciding
from cardgame.selectors.positions import record_from
from cardgame.selectors.reviews import weakness_of
from tests.armada import CARDS, Game
from tests.reviews import BLUNDER_AT, finish_reviews, lost_match, reviewed_match
from tests.support import HTMX

pytestmark = pytest.mark.usefixtures("site")


def notes_of(game):
    return Client().get(game.url + "review.json").json()["notes"]


def test_one_press_leads_from_a_lost_match_to_its_cause_and_one_more_to_a_tactic():
    game = lost_match()
    cause = game.url + "replay/?cause"
    assert f'action="{cause}"' in game.south.get(game.url).text
    assert "Why did I lose?" not in game.north.get(game.url).text
    assert game.south.post(cause).url == game.south.post(cause).url == cause
    assert 'id="seeking"' in game.south.get(cause).text
    finish_reviews()
    assert game.south.get(cause).url == f"{game.url}replay/?at={BLUNDER_AT}&played"
    page = game.south.get(cause, follow=True).text
    assert "The turn that decided the match · You" in page
    assert "This scrapped Herald" in page
    assert 'href="/cards/tactics/next/?idea=exits"' in page
    assert 'href="/cards/guide/#exits"' in page


def test_a_review_opens_with_the_deciding_turn_and_then_a_good_one():
    game = reviewed_match()
    page = game.south.get(game.url + "replay/").text
    assert 0 < page.index('id="deciding"') < page.index('id="praise"')
    assert "Built Herald on b1" in page[page.index('id="praise"') :]


def test_a_scene_shows_no_card_that_the_player_had_not_seen():
    game = reviewed_match()
    state = record_from(game.match).positions()[BLUNDER_AT]
    hidden = {*state.hands[Seat.NORTH], *state.pile} & CARDS.keys()
    for scene in ("played", "better"):
        page = game.south.get(f"{game.url}replay/?at={BLUNDER_AT}&{scene}", headers=HTMX).text
        assert f'data-scene="{scene}" data-last' in page
        assert page.count(" marked") == (scene == "better")  # Herald, where it is kept
        assert [card for card in hidden if f'data-card="{card}"' in page] == []


def test_the_notes_are_null_until_the_review_is_ready():
    assert notes_of(Game().open()) is None
    game = lost_match()
    assert notes_of(game) is None
    game.south.post(game.url + "replay/")
    assert notes_of(game) is None
    finish_reviews()
    [note] = [one for one in notes_of(game) if one["at"] == BLUNDER_AT]
    assert (note["kind"], note["played"], note["reply"]) == ("scrapped", ["build S01 b1"], [])


def test_the_review_would_play_what_advice_would_have():
    game = reviewed_match()
    states = record_from(game.match).positions()
    views = {at: View.of(state, state.table.mover) for at, state in enumerate(states)}
    better = {note["at"]: note["better"] for note in notes_of(game)}
    assert BLUNDER_AT in better
    assert better == {at: coach.advised_turn(views[at]) for at in better}


@pytest.mark.parametrize("is_due", [False, True])
def test_an_earlier_releases_review_opens_and_can_be_made_again(is_due):
    game, old = lost_match(), {"at": BLUNDER_AT, "steps": ["draw"], "gain": 0.25}
    Review.objects.create(match=game.match, notes=[old], steps_done=3, is_due=is_due)
    page = game.south.get(f"{game.url}replay/?at={BLUNDER_AT}&better").text
    assert "Drew an extra card." in page
    assert ("Review the match again</button>" in page) is not is_due
    game.south.post(game.url + "replay/")
    finish_reviews()
    assert [one["kind"] for one in notes_of(game) if one["at"] == BLUNDER_AT] == ["scrapped"]


def test_a_pattern_needs_two_matches_and_counts_only_ones_own_turns(client):
    def review(*notes):
        match = lost_match(client).match
        notes = [{"at": at, "seat": seat, "kind": kind} for at, seat, kind in notes]
        Review.objects.create(match=match, notes=notes, praise={}, is_due=False)
        return match

    theirs = [(1, "north", "risked")] * 5
    first = review((0, "south", "pushed"), (2, "south", "missed_push"), *theirs)
    assert weakness_of(first.south) is None
    second = review((2, "south", "pushed"), *[(0, "south", "position")] * 5)
    assert weakness_of(first.south) == ("push", "pushed", 3, 2)
    page = client.get("/cards/guide/").text
    assert "3 of your turns in your last 2 reviewed matches" in page
    assert "/cards/tactics/next/?idea=push&amp;kind=hold" in page
    assert 'id="habit"' not in Client().get("/cards/guide/").text
    Retry.objects.create(match=second, at=3)
    assert weakness_of(first.south).times == 2
    Match.objects.filter(pk=second.pk).update(is_shared=True)
    assert weakness_of(first.south) is None


def note(at, seat, points, better=None, has_cause=True):
    return SimpleNamespace(
        at=at, seat=seat, points=points, better=better or at, has_cause=has_cause
    )


def test_my_five_costliest_turns_come_first_and_no_advice_twice():
    mine = [note(at, Seat.NORTH, 10 + at, f"plan {min(at, 6)}") for at in range(8)]
    theirs = note(9, Seat.SOUTH, 50, "plan 6")
    assert [one.at for one in costliest([theirs, *mine], Seat.NORTH)] == [7, 5, 4, 3, 2, 9]


def test_a_mistake_that_was_made_up_for_did_not_decide_the_match():
    notes = [note(0, Seat.SOUTH, 30), note(3, Seat.NORTH, 50), note(6, Seat.SOUTH, 20)]
    south_chances = [0.5, 0.2, 0.2, 0.2, 0.7, 0.7, 0.7, 0.5, 0.4, 0.3, 0.2, 0]
    assert deciding(notes, [Seat.SOUTH], south_chances).at == 6
    assert deciding(notes[1:2], [Seat.SOUTH], south_chances) is None


@pytest.mark.parametrize(("points", "at"), [(22, 1), (40, 0)])
def test_of_two_like_mistakes_the_one_with_a_cause_decided_the_match(points, at):
    notes = [note(0, Seat.SOUTH, points, has_cause=False), note(1, Seat.SOUTH, 20)]
    assert deciding(notes, [Seat.SOUTH], [0.5, 0.3, 0.1, 0]).at == at
