import re
from itertools import groupby

import pytest

from puzzles.engine.solver import solve
from puzzles.kinds import FIRST_STEPS
from puzzles.lessons import WAY_IN
from puzzles.models import Attempt, Challenge
from puzzles.services import fresh
from tests.classes import School

pytestmark = pytest.mark.usefixtures("site")


def test_they_grow_from_three_tiles_to_five_and_keep_to_one_goal_for_a_stretch():
    steps = list(Challenge.objects.filter(number__in=FIRST_STEPS))
    assert [len(one.solution) for one in steps] == [3] * 8 + [4] * 8 + [5] * 8
    goals = [(mode, len(list(run))) for mode, run in groupby(one.mode for one in steps)]
    assert goals == [("peace", 6), ("pirates", 6), ("navy", 6), ("war", 6)]
    assert all(len(solve(one.puzzle, 2)) == 1 for one in steps)


def test_hints_alone_lead_from_the_lesson_to_challenge_1_and_name_no_cell(client):
    url = "/puzzles/901/"
    for number in WAY_IN:
        assert url == f"/puzzles/{number}/"
        while (page := client.get(url)).context["play"].verdict != "solved":
            if advice := page.context.get("advice"):
                assert advice.lit
                assert not re.search(r"\b[a-e]\d|\b[A-F]\b", " ".join(advice.sentences))
            client.post(url + "hint/")
        url = re.search(r'id="next".*?href="(.*?)"', page.text)[1]
    assert url == "/puzzles/1/"


def test_a_hint_draws_the_tile_and_its_shots_and_a_wrong_tile_is_taken_back(client):
    url, step = "/puzzles/911/", Challenge.objects.get(number=911)
    for _ in range(2):
        client.post(url + "hint/")
    advice = client.get(url).context["advice"]
    assert (len(advice.ghosts), bool(advice.shots)) == (1, True)
    laid = step.solution[0]
    for turn in range(4):
        if (
            turn != laid["turn"]
            and client.post(url + "lay/", laid | {"turn": turn}).status_code == 302
        ):
            break
    client.post(url + "hint/")
    assert client.get(url).context["advice"].faults
    client.post(url + "hint/")
    assert client.get(url + "progress.json").json()["placement"] == []


@pytest.mark.parametrize(("number", "is_shown"), [(911, False), (934, False), (1, True)])
def test_the_timer_and_the_tools_wait_for_the_campaign(client, number, is_shown):
    page = client.get(f"/puzzles/{number}/").text
    assert {f'id="{name}"' in page for name in ("timer", "pencil", "try", "redo")} == {is_shown}


def test_a_class_can_be_set_them_and_its_report_names_their_techniques(wait):
    school = School("Ann")
    work = school.set(numbers="911-916").start()
    work.do("boards/1/hint/", school["Ann"])
    assert "Which tile goes here?" in school["Ann"].get(work.url + "boards/1/").text
    wait(600)
    [line] = school.teacher.get(school.url + "report/").context["report"].stuck
    assert [idea.technique for idea in line.stuck_on] == Attempt.objects.get().techniques


def test_a_child_who_needs_more_small_boards_gets_fresh_ones(client, monkeypatch):
    monkeypatch.setattr(fresh._making, "run", lambda job, *arguments: job(*arguments))
    client.post("/puzzles/911/solution/")
    for _ in range(25):
        client.post((url := client.get("/puzzles/suggested/").url) + "solution/")
    playable = client.get(url).context["playable"]
    assert ("/fresh/" in url, len(playable.answer), playable.is_pictured) == (True, 3, True)
