from collections import Counter
from functools import cache
from statistics import median

import pytest
from django.core.management import call_command
from django.utils import translation

from puzzles import builtin
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.notation import fingerprint, read_challenge
from puzzles.engine.reasoning.grading import grade
from puzzles.engine.reasoning.knowledge import Knowledge
from puzzles.engine.reasoning.planner import short_path
from puzzles.engine.solver import count_placements, solve
from puzzles.engine.symmetry import ship_picture
from puzzles.lessons import LESSONS
from puzzles.models import Challenge, Progress
from puzzles.presenters.advice import Advice
from puzzles.presenters.cases import scenes
from puzzles.presenters.steps import tellings
from puzzles.services.catalogue import load_builtin_challenges

CAMPAIGN = builtin.read_lines(builtin.DATA / "campaign.jsonl")


def read(case):
    return read_challenge(case, builtin.tilesets())


@cache  # four tests read the campaign's
def path_of(board):
    return list(short_path(board))


def checked_grade(case):
    """The grade, given one solution, a short path to it, and the level as labelled."""
    [solution] = solve(read(case))
    path = path_of(read(case))
    assert sorted(step.place for step in path if step.place) == list(solution)
    assert max(step.count for step in path) <= (5 if case["level"] == "wizard" else 3)
    assert grade(path, len(solution)).level == case["level"]
    return grade(path, len(solution))


@pytest.mark.parametrize(
    ("name", "tileset", "first", "each"),
    [("campaign", "classic", 1, 4), ("strait", "strait", 101, 2), ("ocean", "ocean", 201, 2)],
)
def test_a_series_is_sound_balanced_rising_and_varied(name, tileset, first, each):
    cases = builtin.read_lines(builtin.DATA / f"{name}.jsonl")
    assert [case["number"] for case in cases] == list(range(first, first + 20 * each))
    kinds = Counter((case["tileset"], case["mode"], case["level"]) for case in cases)
    assert kinds == {(tileset, mode, level): each for mode in Mode for level in Level}
    order = [checked_grade(case).level.rank for case in cases]
    assert order == sorted(order)
    tiles = builtin.tilesets()[tileset]
    pictures = {ship_picture(tiles, tiles.pieces(*solve(read(case))[0])) for case in cases}
    assert len(pictures) == len(cases)


def test_the_campaigns_clues_run_out():
    assert min(len(read(case).clues) for case in CAMPAIGN[:16]) >= 5
    assert max(len(read(case).clues) for case in CAMPAIGN[-16:]) <= 2


@pytest.mark.parametrize(
    ("level", "most_cases", "least_placements"),
    [("expert", 7, 2), ("master", 7, 15), ("wizard", 14, 100)],
)
def test_a_hard_board_has_few_cases_and_many_placements(level, most_cases, least_placements):
    boards = [read(case) for case in CAMPAIGN if case["level"] == level]
    assert median(sum(step.count for step in path_of(one)) for one in boards) <= most_cases
    assert median(map(count_placements, boards)) >= least_placements


def scenes_of(number, step):
    """What is said of each picture of each case. Steps count from 1."""
    board = read(CAMPAIGN[number - 1])
    telling = list(tellings(Knowledge.of(board), path_of(board)))[step - 1]
    return [
        [" ".join(scene.sentences) for scene in scenes(telling, case, Advice([]))]
        for case in telling.step.cases
    ]


def test_a_pocket_that_only_one_tile_fits_is_one_picture():
    [[said]] = scenes_of(56, 3)
    assert said.startswith("Tile F, anywhere else, would leave 4 cells (d4-d5-e4-e5)")


def test_a_supposed_outline_does_not_force_its_own_tile():
    assert "Tile C in this outline would have only one way to lie" in scenes_of(66, 7)[2][0]


def test_a_what_if_shows_each_outline_that_it_rules_out():
    _whole, *moments = scenes_of(80, 1)[2]
    assert sum("Tile F here, however it turns" in said for said in moments) == 3


def test_no_step_of_the_campaign_is_long_to_read():
    for board in map(read, CAMPAIGN):
        path = path_of(board)
        for language in ("en", "fr"):
            with translation.override(language):
                assert max(len(one.text()) for one in tellings(Knowledge.of(board), path)) <= 300


def test_the_first_stock_is_sound_and_covers_every_kind():
    cases = builtin.read_lines(builtin.FIRST_STOCK)
    assert len({(case["tileset"], case["mode"], case["level"]) for case in cases}) == 60
    assert len({fingerprint(read(case)) for case in cases}) > 230
    for case in cases[::3]:
        checked_grade(case)


def test_each_lesson_has_words_and_one_solution():
    cases = builtin.read_lines(builtin.LESSON)
    assert [case["number"] for case in cases] == list(LESSONS)
    assert [len(solve(read(case))) for case in cases] == [1] * len(cases)
    assert {case["mode"] for case in cases} == set(Mode)


def test_the_command_rebuilds_the_campaign(capsys):
    call_command("build_campaign")
    assert capsys.readouterr().out == (builtin.DATA / "campaign.jsonl").read_text()


def swap_first_two(monkeypatch):
    first, second, *rest = builtin.challenges()
    swapped = [second | {"number": 1}, first | {"number": 2}, *rest]
    monkeypatch.setattr(builtin, "challenges", lambda: swapped)


def test_a_start_updates_built_in_challenges_and_progress_follows_content(
    site, client, monkeypatch
):
    laid = Challenge.objects.get(number=1).solution[0]
    client.post("/puzzles/1/lay/", laid)
    swap_first_two(monkeypatch)
    load_builtin_challenges()
    assert client.get("/puzzles/1/progress.json").json()["placement"] == []
    assert client.get("/puzzles/2/progress.json").json()["placement"] == [laid]
    assert Progress.objects.count() == 1


def test_a_start_leaves_an_edited_challenge_alone(site, monkeypatch):
    Challenge.objects.filter(number=1).update(title="Mine")
    Challenge.objects.filter(number=2).update(status="retired")
    before = list(Challenge.objects.values())
    swap_first_two(monkeypatch)
    load_builtin_challenges()
    assert list(Challenge.objects.values()) == before
