"""The right next board."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from crossfire_site.accounts.models import Player
from puzzles.engine import skill
from puzzles.models import Attempt, Challenge, Difficulty, Progress
from puzzles.selectors.reasoning import steps_of
from puzzles.selectors.skill import record_of
from puzzles.services.fresh import load_first_stock
from puzzles.tasks import correct_difficulties
from puzzles.techniques import IDEAS
from tests import members

pytestmark = pytest.mark.usefixtures("site")


def at(url):
    *_, name, _end = url.split("/")
    return Challenge.objects.get(**{"code" if "fresh" in url else "number": name})


def suggested(client):
    return at(client.get("/puzzles/suggested/").url)


def solve(client, challenge, hints=0):
    if isinstance(challenge, int):
        challenge = Challenge.objects.get(number=challenge)
    url = challenge.get_absolute_url()
    for number, laid in enumerate(challenge.solution):
        if number < hints:
            client.post(url + "hint/")
        client.post(url + "lay/", laid)


def ask(client, want, challenge=None):
    data = {"want": want, "edition": challenge.fingerprint if challenge else ""}
    return at(client.post("/puzzles/suggested/", data).url)


def test_an_experts_third_board_is_hard(client):
    for _ in range(2):
        solve(client, suggested(client))
    assert suggested(client).level in ("expert", "master")


def test_one_who_needs_hints_goes_through_the_lesson_to_the_first_steps(client):
    served = []
    for _ in range(9):
        served.append(suggested(client).number)
        solve(client, served[-1], hints=1)
    assert served == [*range(901, 908), 911, 912]


def test_wizards_are_followed_by_a_wizard_and_failures_by_something_easier(client):
    for number in (65, 66, 67, 68):
        solve(client, number)
    levels = []
    for _ in range(8):
        levels.append((challenge := suggested(client)).level)
        client.post(challenge.get_absolute_url() + "solution/")
    assert levels[0] == "wizard"
    assert levels[-1] in ("junior", "expert")


def test_play_goes_back_to_the_board_in_hand_but_not_to_one_that_was_given_up(client):
    solve(client, 17)
    members.lay(client, 40, 2)
    client.post("/puzzles/daily/hint/")
    assert suggested(client).number == 40
    easier = ask(client, "easier", Challenge.objects.get(number=40))
    assert (easier.level, suggested(client)) == ("junior", easier)
    for _ in range(4):
        solve(client, challenge := suggested(client))
        assert challenge.number != 40


def test_harder_and_easier_go_as_far_as_there_are_boards(client):
    load_first_stock()
    challenge = ask(client, "harder")
    levels = [challenge.level] + [
        (challenge := ask(client, "harder", challenge)).level for _ in "12345"
    ]
    assert levels == ["junior", "expert", "master", "wizard", "wizard", "wizard"]
    assert challenge.tileset.name == "ocean"
    for _ in range(8):
        challenge = ask(client, "easier", challenge)
    assert len(challenge.solution) == 3


def test_it_goes_on_with_fresh_boards_and_asking_twice_takes_one(client):
    load_first_stock()
    solve(client, 33)
    played = Challenge.objects.filter(kind="built_in").exclude(number=33)
    player = Player.objects.get()
    for row in played:
        Progress.objects.create(player=player, fingerprint=row.fingerprint, outcome=3)
    solve(client, 33)
    stock = Challenge.objects.filter(in_stock=True).count()
    first = suggested(client)
    assert (first.kind, suggested(client)) == ("fresh", first)
    assert Challenge.objects.filter(in_stock=True).count() == stock - 1
    solve(client, first)
    assert suggested(client) != first


def test_a_merge_gives_the_estimate_of_one_who_played_it_all(member_client, wait):
    alone, guest = Client(), Client()
    turns = [(guest, 17, 0), (member_client, 33, 2), (guest, 34, 0), (member_client, 17, 1)]
    for one, number, hints in [*turns, (guest, 49, 0)]:
        wait(60)
        for client in (one, alone):
            client.post(f"/puzzles/{number}/restart/")
            solve(client, number, hints)
    members.sign_in(guest)
    merged, whole = (record_of(player).trail for player in Player.objects.all())
    assert len(whole) == 4
    assert merged == pytest.approx(whole)


def test_a_quick_solve_counts_for_more_than_a_slow_one_by_ones_own_usual():
    def level_after(usual, last):
        results = [skill.Result(2, 6, True, 0, seconds) for seconds in (*[usual] * 5, last)]
        before, after = skill.trail(results)[-2:]
        return after - before

    assert level_after(600, 300) > level_after(600, 600) > level_after(600, 1200)


def test_hints_lead_to_their_techniques_board_and_then_to_boards_that_need_it(client):
    for number in (33, 34):
        solve(client, number)
    Attempt.objects.update(techniques=["shield"])
    small = suggested(client)
    assert small.number == IDEAS["shield"].number
    assert str(IDEAS["shield"].name) in client.get("/puzzles/progress/").text
    solve(client, small)
    for _ in range(5):  # each request reasons out only as many as it has time for
        following = suggested(client)
    assert "shield" in {step.technique for step in steps_of(following.puzzle)}


def test_progress_names_the_level_and_what_is_mastered(client):
    for number in (1, 2, 3, 4):
        solve(client, number)
    page = client.get("/puzzles/progress/")
    assert len(page.context["curve"].points) == 4
    assert IDEAS["only_ship_for_clue"] in page.context["mastered"]
    assert "Your level: " in page.text


def test_real_attempts_correct_a_board_once_each(wait):
    for _ in range(3):
        client = Client()
        for number in (33, 34, 35, 36):
            solve(client, number)
        client.post("/puzzles/1/solution/")
    correct_difficulties.call()
    assert not Difficulty.objects.exists()
    corrections = []
    for _ in range(2):
        wait(timedelta(hours=2).total_seconds())
        correct_difficulties.call()
        corrections.append(Difficulty.objects.get().correction)
    assert corrections[0] == corrections[1] > 0.5
    assert record_of(Player.objects.first()).attempts[-1].result.difficulty == corrections[0]


def test_hints_count_where_solves_do(client):
    for number in (901, 951, 911, 1):
        solve(client, number, hints=1)
    shown = client.get("/puzzles/progress/").context
    assert (shown["solved"], shown["hints"]) == (2, 2)


def test_a_beginner_who_strays_onto_a_full_board_is_led_back_to_the_lesson(client):
    solve(client, 901)  # quickly
    client.post(suggested(client).get_absolute_url() + "hint/")
    assert suggested(client).number == 902


def test_a_hint_on_the_daily_neither_ends_the_lesson_nor_gives_a_level(client):
    client.post("/puzzles/daily/hint/")
    solve(client, 901, hints=1)
    assert suggested(client).number == 902
    assert not client.get("/puzzles/progress/").context["level"]


def test_play_and_next_agree_on_the_first_steps_for_a_child_and_for_a_wizard(client):
    def following(number):
        solve(client, number)
        link = re.search(r'id="next".*?href="(.*?)"', client.get(f"/puzzles/{number}/").text)[1]
        return client.get(link, follow=True).context["challenge"]

    assert [following(number).number for number in (911, 912)] == [912, 913]
    assert suggested(client).number == 913
    for number in (49, 65):
        solve(client, number)
    assert following(913) == suggested(client)
    assert suggested(client).kind == "built_in"
