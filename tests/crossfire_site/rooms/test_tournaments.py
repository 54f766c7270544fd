from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from cardgame.models import Match, Rating
from cardgame.selectors.clocks import seconds_left
from cardgame.services.clocks.sweep import sweep
from crossfire_site.hosting.heartbeats import beat
from crossfire_site.rooms.models import Pairing
from crossfire_site.rooms.services import results, rounds
from tests.armada import JSON
from tests.rooms import Class
from tests.support import at_once

FIVE = "Ann", "Bob", "Cy", "Di", "Ed"


@pytest.fixture
def wait(monkeypatch):
    """Let time pass with the site up, and the sweep run."""

    def for_(**length):
        later = timezone.now() + timedelta(**length)
        monkeypatch.setattr(timezone, "now", lambda: later)
        beat("web", later)
        sweep()

    return for_


def test_a_swiss_runs_its_four_rounds(site):
    school = Class("swiss", *FIVE)
    played = [pair for _ in range(4) for pair in school.play_round()]
    assert len({frozenset(pair) for pair in played}) == len(played) == 12
    found = school.json()
    assert (found["round"], found["status"], sum(school.points().values())) == (4, "over", 12)
    scores = [(one["points"], one["buchholz"]) for one in found["players"]]
    assert scores == sorted(scores, reverse=True)
    assert school.do("start/").json()["code"] == "over"


def test_a_round_robin_ends_when_all_have_met(site):
    school = Class("round_robin", *FIVE[:4])
    played = [frozenset(pair) for _ in range(3) for pair in school.play_round()]
    assert len(set(played)) == 6
    assert school.json()["status"] == "over"
    assert school.do("start/").json()["code"] == "all_met"


def test_who_may_start_and_when(site):
    school = Class("swiss", "Ann")
    assert school.do("start/").json()["code"] == "too_few"
    for name in FIVE[1:4]:
        school.join(name)
    assert [school.do("start/", one).status_code for one in (school["Ann"], Client())] == [403] * 2
    pairings = school.start().json()["pairings"]
    assert school.organiser.post(school.url + "start/").status_code == 409
    for south, _north in pairings:
        school.resign(south)
    assert school.do("start/", round=1).json()["code"] == "stale_round"  # from a second device
    assert school.json()["round"] == 1


def test_each_is_taken_to_their_own_table_on_the_rooms_terms(site):
    school = Class("swiss", *FIVE[:3], time="5+10", tie_break="off").start()
    (south, north), (bye, nobody) = school.json()["pairings"]
    match = Match.objects.get()
    assert (match.time_control, match.has_tie_break, match.is_rated) == ("5+10", False, False)
    table = match.get_absolute_url()
    for name, seat in [(south, "south"), (north, "north")]:
        assert f'data-go="{table}"' in school[name].get(school.url).text
        assert school.json(school[name])["match"] == table
        assert school[name].get(table + "view.json").json()["seat"] == seat
        assert school.url in school[name].get(table).text
        assert 'data-go=""' in school[name].get(school.url).text
    assert (nobody, school.json(school[bye])["match"], school.points()[bye]) == (None, None, 1)
    for name in (south, north):
        school[name].post(table + "draw/")
    assert school.points() == {bye: 1, south: 0.5, north: 0.5}
    assert not Rating.objects.exists()


def test_a_rooms_match_cannot_be_aborted_taken_back_or_played_again(site):
    school = Class("swiss", "Ann", "Bob").start()
    table = school.json(school["Ann"])["match"]
    for action in ("abort", "takeback", "resign", "rematch"):
        answer = school["Ann"].post(f"{table}{action}/", headers=JSON)
        assert action == "resign" or answer.json()["code"] == "event_match"


def test_people_join_late_sit_out_and_leave(site):
    school = Class("swiss", *FIVE[:4])
    school.play_round()
    school.join("Ed")
    school.do("status/", school["Ann"], status="sitting_out")
    pairings = school.start().json()["pairings"]
    assert sorted(name for pair in pairings for name in pair) == ["Bob", "Cy", "Di", "Ed"]
    before = school.points()
    for south, _north in pairings:
        school.do("status/", school[south], status="left")
    stayers = [north for _south, north in pairings]
    assert school.points() == before | {name: before[name] + 1 for name in stayers}
    school.do("status/", school["Ann"], status="in")
    pairings = school.start().json()["pairings"]
    assert {name for pair in pairings for name in pair} == {"Ann", *stayers, None}


@pytest.mark.parametrize("comers", [(), ("south",), ("north",)])
def test_whoever_never_turns_up_loses(site, wait, comers):
    school = Class("swiss", "Ann", "Bob").start()
    names = dict(zip(("south", "north"), school.json()["pairings"][0], strict=True))
    table = Match.objects.get().get_absolute_url()
    for seat in comers:
        school[names[seat]].get(table)
    while "south" in comers and Match.objects.get().to_move == "south":
        view = school[names["south"]].get(table + "view.json").json()
        step = {"number": view["number"], "step": view["legal"][0]}
        school[names["south"]].post(table + "step/", step)
    wait(seconds=170)
    assert school.json()["status"] == "playing"
    wait(seconds=15)
    assert school.points() == {name: int(seat in comers) for seat, name in names.items()}
    assert school.json()["status"] != "playing"


def test_a_claim_from_one_who_never_came_wins_the_round(site, wait):
    school = Class("swiss", "Ann", "Bob").start()
    south, north = school.json()["pairings"][0]
    wait(seconds=125)
    school[north].post(Match.objects.get().get_absolute_url() + "claim/")
    assert school.points() == {north: 1, south: 0}


def test_downtime_makes_nobody_a_no_show(site, monkeypatch):
    school = Class("swiss", "Ann", "Bob").start()
    sweep()
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    sweep()
    assert school.json()["status"] == "playing"


def test_a_first_turn_lost_on_time_is_a_loss(site, wait):
    school = Class("swiss", "Ann", "Bob", time="5+10").start()
    south, north = school.json()["pairings"][0]
    for client in school.people.values():
        client.get(Match.objects.get().get_absolute_url())
    wait(seconds=200)
    assert school.json()["status"] == "playing"
    wait(seconds=200)
    assert school.points() == {north: 1, south: 0}


@pytest.mark.parametrize(
    ("result", "points"),
    [("south", [1, 0]), ("north", [0, 1]), ("draw", [0.5, 0.5]), ("neither", [0, 0])],
)
def test_the_organiser_settles_a_match_once_and_can_correct_it(site, result, points):
    school = Class("swiss", "Ann", "Bob", time="").start()
    names, path = school.json()["pairings"][0], f"pairings/{Pairing.objects.get().pk}/"
    assert school.do(path + "settle/", school["Ann"], result=result).status_code == 403
    assert school.do(path + "correct/", result=result).status_code == 409
    assert school.do(path + "settle/", result=result).status_code == 302
    assert school.do(path + "settle/", result="draw").status_code == 409
    assert [school.points()[name] for name in names] == points
    assert "Settled" in school["Ann"].get(Match.objects.get().get_absolute_url()).text
    school.do(path + "correct/", result="north")
    results.store_missed_results()
    assert [school.points()[name] for name in names] == [0, 1]


def test_one_press_settles_every_absence(site):
    school = Class("swiss", *FIVE, "Flo", time="").start()
    both, (came, _), _ = school.json()["pairings"]
    for name in (*both, came):
        school.json(school[name])
    school.do("absences/")
    assert [one["result"] for one in school.json()["results"]] == [None, "south", "neither"]


def test_a_result_counts_once_whether_its_signal_is_lost_or_repeated(site):
    school = Class("swiss", "Ann", "Bob").start()
    school.resign("Ann")  # a test's transaction never commits, so no signal is sent
    assert Pairing.objects.get().result == ""
    assert school.points() == {"Bob": 1, "Ann": 0}
    results.store_missed_results()
    results.note_ending(match=Match.objects.get())
    Match.objects.all().delete()
    assert school.points() == {"Bob": 1, "Ann": 0}


def test_a_round_that_fails_halfway_leaves_nothing(site, monkeypatch):
    school, start_match = Class("swiss", *FIVE), rounds.start_match

    def only_once(**terms):
        assert not Match.objects.exists()
        return start_match(**terms)

    monkeypatch.setattr(rounds, "start_match", only_once)
    with pytest.raises(AssertionError):
        school.do("start/")
    assert (school.room.round, Match.objects.count(), Pairing.objects.count()) == (0, 0, 0)


def test_presses_that_come_together_pair_one_round_and_the_hook_stores_results(shared_site):
    school = Class("swiss", *FIVE[:4])

    def press():
        (device := Client()).cookies.update(school.organiser.cookies)
        return school.do("start/", device).status_code

    assert sorted(at_once(press, press, press)) == [302, 409, 409]
    souths = [south for south, _north in school.json()["pairings"]]
    at_once(*(lambda name=name: school.resign(name) for name in souths))
    assert [pairing.result for pairing in Pairing.objects.all()] == ["north", "north"]


def test_the_projector_shows_the_fleets_and_no_hand(site):
    school = Class("swiss", "Ann")
    school.join("Teacher", school.organiser)
    south = school[school.start().json()["pairings"][0][0]]
    table = Match.objects.get().get_absolute_url()
    build = next(one for one in south.get(table + "view.json").json()["legal"] if "build" in one)
    south.post(table + "step/", {"number": 0, "step": build})
    page = school.organiser.get(school.url + "projector/").text
    assert page.count('<b class="suit-') == 1
    state = Match.objects.get().true_state()
    held = [state.table.cards[card] for hand in state.hands for card in hand]
    assert not [card for card in held if card.name in page]


def test_when_the_hour_is_up_matches_in_play_are_drawn_and_absentees_lose(site):
    school = Class("swiss", "A", "B", "C", "D").start()
    (south, north), (present, absent) = school.json()["pairings"]
    for name in (south, north, present):
        school.json(school[name])  # they turn up
    assert school.do("finish/").json()["code"] == "round_in_play"
    school.do("finish/", in_play="draw")
    assert school.json()["status"] == "over"
    assert school.points() == {south: 0.5, north: 0.5, present: 1, absent: 0}


def test_a_disrupted_round_robin_never_has_two_byes_in_a_round(site):
    school = Class("round_robin", "A", "B", "C", "D")
    rounds = [school.play_round()]
    school.join("E")
    school.do("status/", school["A"], status="sitting_out")
    rounds.append(school.play_round())
    school.do("status/", school["A"], status="in")
    while school.json()["status"] != "over":
        rounds.append(school.play_round())
    assert max(sum(north is None for _, north in pairings) for pairings in rounds) <= 1
    assert sum(north is not None for pairings in rounds for _, north in pairings) == 10


@pytest.mark.parametrize(("size", "kind"), [(5, "round_robin"), (6, "swiss")])
def test_a_tournament_is_a_round_robin_if_few_enough_have_joined(site, size, kind):
    school = Class("tournament", *[*FIVE, "Flo"][:size]).start()
    assert school.json()["kind"] == kind


def come(school, *names):
    for name in names:
        school.json(school[name])


def test_one_who_never_comes_sits_out_with_no_point_until_they_come_back(site):
    school = Class("swiss", *FIVE, rounds=5)
    *_matches, (absent, _bye) = school.play_round()
    others = [name for name in FIVE if name != absent]
    school.start()
    come(school, *others)
    school.do("absences/")
    assert school.points()[absent] == 0
    for line in school.json()["results"]:
        school.do(f"pairings/{line['id']}/settle/", result="draw")
    statuses = {one["name"]: one["status"] for one in school.json()["players"]}
    assert statuses == dict.fromkeys(others, "in") | {absent: "sitting_out"}
    come(school, absent)
    assert absent in [name for pair in school.start().json()["pairings"] for name in pair]


@pytest.mark.parametrize("after", [0, 1])
def test_a_swiss_ends_with_a_podium_once_it_cannot_seat_everyone(site, after):
    school = Class("swiss", *FIVE)
    for number in range(3):
        if number == after:
            name = school.json()["pairings"][0][1] if after else "Ed"
            school.do(school.page_of(name) + "status/", status="sitting_out")
        pairings = school.play_round()
        assert sum(north is None for _south, north in pairings) == int(number < after)
    page = school.organiser.get(school.url).text
    assert (school.json()["status"], school.json()["rounds"]) == ("over", 3)
    assert "podium" in page
    assert "Start round" not in page
    assert school.do("status/", school[name], status="in").json()["code"] == "over"
    school.do("status/", school[school.json()["players"][0]["name"]], status="left")
    assert school.json()["status"] == "over"


@pytest.mark.parametrize("kind", ["round_robin", "swiss", "race"])
def test_nobody_joins_an_event_that_has_finished(site, kind):
    if kind == "race":
        (school := Class(kind, "Ann", numbers="1").start()).lay("Ann")
    else:
        (school := Class(kind, "Ann", "Bob")).play_round()
    assert school.do("join/", Client(), name="Cy").json()["code"] == "over"
    assert school.json()["status"] == "over"


def test_a_clock_starts_when_its_player_has_the_table(site, wait):
    school = Class("swiss", "Ann", "Bob", time="5+10").start()
    south, table = school[school.json()["pairings"][0][0]], Match.objects.get().get_absolute_url()
    wait(seconds=40)
    south.get(table)
    wait(seconds=9)  # it is slow to load
    south.post(table + "here/")
    wait(seconds=5)
    south.get(table)
    south.post(table + "here/")
    assert seconds_left(Match.objects.get()) == [295, 300]
