"""Playing the tactics on the site."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from cardgame.engine.notation import read_record
from cardgame.engine.tactics import leading_ways
from cardgame.models import TacticProgress
from cardgame.presenters.tactics import TacticPage
from cardgame.tactics.catalogue import shipped
from cardgame.tactics.tactic import Hint
from crossfire_site.accounts.models import Player
from crossfire_site.profiles.services.tidying import remove_stale_guests
from tests.support import HTMX, PASSWORD, field
from tests.tactics import play, right_turn, url, whole_turn, wrong_turn

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}
SOLVED, MISSED = "Solved: you take the lead", "That does not take the lead"


def outcomes(**whose):
    rows = dict(TacticProgress.objects.filter(**whose).values_list("key", "outcome"))
    return {tactic.number: rows[tactic.key] for tactic in shipped() if tactic.key in rows}


def refusal(client, number, **data):
    answer = client.post(url(number) + "step/", data, headers=JSON)
    return answer.status_code, answer.json()["code"]


def test_reading_makes_no_guest_and_a_wrong_number_is_not_found(client):
    assert 'href="/cards/tactics/"' in client.get("/cards/").text
    listed = client.get("/cards/tactics/").text
    assert len(set(re.findall(r'href="(/cards/tactics/\d+/)"', listed))) == len(shipped())
    for number, status in {0: 404, 1: 200, len(shipped()): 200, len(shipped()) + 1: 404}.items():
        assert client.get(url(number)).status_code == status
        assert client.get(url(number) + "record.json").status_code == status
    assert client.post(url(len(shipped()) + 1) + "hint/").status_code == 404
    assert not Player.objects.exists()


def test_the_record_stops_at_the_position(client):
    record = read_record(client.get(url(77) + "record.json").json())
    assert record == shipped()[76].record


def test_the_page_shows_no_card_of_the_opponents_hand_or_the_pile(client):
    state = shipped()[0].record.replay()
    page = client.get(url(1)).text
    hidden = [*state.hands[state.table.mover.other], *state.pile]
    names = {card: state.table.cards[card].name for card in state.table.cards}
    assert all(names[card] in page for card in state.hand)
    assert [card for card in hidden if card in names and f">{names[card]}<" in page] == []


def test_an_answer_is_judged_by_the_rules_and_not_by_the_stored_line(client):
    tactic = shipped()[0]
    *_, longest = leading_ways(tactic.record.replay())
    steps = [str(step) for step in longest.steps]
    assert steps != list(tactic.solution)
    play(client, 1, whole_turn(1, steps))
    assert SOLVED in client.get(url(1)).text
    assert outcomes() == {1: "first_try"}


def test_a_lead_counts_only_when_the_turn_is_over(client):
    number = next(one.number for one in shipped() if right_turn(one.number)[-1] == "end")
    play(client, number, right_turn(number)[:-1])
    assert "End your turn" in client.get(url(number)).text
    assert outcomes() == {number: ""}


def test_a_miss_is_followed_by_another_try(client):
    play(client, 2, wrong_turn(2))
    assert MISSED in client.get(url(2)).text
    assert refusal(client, 2, step=right_turn(2)[0]) == (409, "turn_over")
    client.post(url(2) + "restart/")
    play(client, 2, right_turn(2))
    assert outcomes() == {2: "retried"}


def test_the_first_solve_sets_the_mark(client):
    for number, action in {1: "restart/", 2: "hint/", 3: "solution/"}.items():
        client.post(url(number) + action)
        play(client, number, right_turn(number))
    play(client, 120, right_turn(120)[:1])
    for number in (1, 2, 120):
        client.post(url(number) + "restart/")
    client.post(url(1) + "hint/")
    for number in (1, 2, 120):
        play(client, number, right_turn(number))
    assert outcomes() == {1: "first_try", 2: "hinted", 3: "shown", 120: "retried"}
    listed = client.get("/cards/tactics/").text
    assert f"4 of {len(shipped())} solved" in listed
    assert "4 / 120" in listed


@pytest.mark.parametrize("step", ["", "fly", "end", "move a9 z1", "build <b> c1", "a\0b"])
def test_a_bad_step_is_refused_and_changes_nothing(client, step):
    assert refusal(client, 1, step=step) == (422, "illegal_step")
    assert outcomes() == {}


def test_a_step_from_an_old_page_is_not_played(client):
    first, second, _ = right_turn(120)
    version = field(client.get(url(120)), "version")
    sent = client.post(url(120) + "step/", {"step": first, "version": version}, headers=HTMX)
    assert refusal(client, 120, step=second, version=version) == (409, "stale_step")
    assert refusal(client, 120, step=second, key="another") == (409, "other_tactic")
    client.post(url(120) + "restart/")
    play(client, 120, [first])
    assert refusal(client, 120, step=second, version=field(sent, "version")) == (409, "stale_step")
    assert TacticProgress.objects.get().steps == [first]


def test_a_repeated_hint_gives_away_no_more(client):
    def tip(**data):
        page = client.post(url(120) + "hint/", data, follow=True).text
        return re.search(r'id="tip".*?>(.*?)<', page)[1]

    first, again, second = tip(), tip(), tip(hint="ship")
    assert first == again
    assert ["Put a marker on" in text for text in (first, second)] == [False, True]


def test_every_tactic_has_a_hint_that_names_a_column_and_leads_to_the_solution():
    for tactic in shipped()[:120]:
        idea = TacticPage(tactic, TacticProgress(hint=Hint.IDEA)).hint
        assert re.match(r"Look at columns? [a-e]\b", idea), tactic.number
        steps = []
        while not (now := tactic.after(steps)).is_ahead:
            assert not now.is_over, tactic.number
            steps.append(str(tactic.next_step(steps)))


def test_a_hint_says_when_the_turn_has_gone_astray(client):
    steps = wrong_turn(120)
    play(client, 120, steps[:-1])
    page = client.post(url(120) + "hint/", {"hint": "ship"}, follow=True).text
    assert "No way to the lead is left" in page


def test_the_solution_is_shown_only_once_it_is_asked_for(client):
    assert 'id="solution"' not in client.get(url(120), {"solution": 3}).text
    client.post(url(120) + "solution/")
    page = client.get(url(120), {"solution": 3}).text
    assert 'id="solution"' in page
    assert "You lead" in page
    assert outcomes() == {120: ""}


def test_progress_follows_a_guest_into_an_account_and_the_better_mark_stays(client, member_client):
    member_client.post(url(1) + "hint/")
    for number in (1, 2):
        play(member_client, number, right_turn(number))
    member_client.post(url(4) + "solution/")
    client.post(url(2) + "hint/")
    for number in (1, 2, 3):
        play(client, number, right_turn(number))
    play(client, 4, wrong_turn(4))
    play(client, 120, right_turn(120)[:1])

    client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    member_client.post(url(4) + "restart/")
    play(member_client, 4, right_turn(4))
    play(member_client, 120, right_turn(120)[1:])
    best = dict.fromkeys((1, 2, 3, 120), "first_try")
    assert outcomes(player__user__username="Morgan") == {**best, 4: "shown"}
    assert TacticProgress.objects.count() == 5


def test_progress_is_exported_and_is_deleted_with_the_account(member_client):
    play(member_client, 7, right_turn(7))
    [row] = member_client.get("/account/export.json").json()["tactics"]
    assert (row["tactic"], row["outcome"], row["steps"]) == (url(7), "first_try", right_turn(7))
    member_client.post("/account/delete/", {"password": PASSWORD})
    assert not TacticProgress.objects.exists()


def test_a_guest_who_plays_only_tactics_is_kept_until_they_are_idle(monkeypatch):
    def is_kept_after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days))
        remove_stale_guests()
        return Player.objects.filter(bot=None).exists()

    start = timezone.now()
    play(Client(), 1, right_turn(1))
    TacticProgress.objects.update(updated_at=start + timedelta(100))
    assert [is_kept_after(days) for days in (31, 499, 501)] == [True, True, False]
