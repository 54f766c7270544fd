from collections import Counter

import pytest
from django.core.management import call_command

from puzzles import builtin
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.grading import grade
from puzzles.engine.notation import fingerprint, read_challenge
from puzzles.engine.solver import solve
from puzzles.engine.symmetry import ship_picture
from puzzles.engine.techniques import reasoned_path
from puzzles.models import Challenge, Progress
from puzzles.presenters.lessons import LESSONS
from puzzles.services.catalogue import load_builtin_challenges

CAMPAIGN = builtin.read_lines(builtin.CAMPAIGN)


def read(case):
    return read_challenge(case, builtin.tilesets())


def checked_grade(case):
    """The grade, given one solution, a path to it with no search, and the level as labelled."""
    [solution] = solve(read(case))
    path = list(reasoned_path(read(case)))
    assert sorted(deduction.place for deduction in path) == list(solution)
    assert grade(path).level == case["level"]
    return grade(path)


@pytest.mark.parametrize(
    ("name", "tileset", "first", "each"),
    [("campaign", "classic", 1, 4), ("strait", "strait", 101, 2), ("ocean", "ocean", 201, 2)],
)
def test_a_series_is_sound_balanced_rising_and_varied(name, tileset, first, each):
    cases = builtin.read_lines(builtin.DATA / f"{name}.jsonl")
    assert [case["number"] for case in cases] == list(range(first, first + 20 * each))
    kinds = Counter((case["tileset"], case["mode"], case["level"]) for case in cases)
    assert kinds == {(tileset, mode, level): each for mode in Mode for level in Level}
    order = [checked_grade(case).order for case in cases]
    assert order == sorted(order)
    tiles = builtin.tilesets()[tileset]
    pictures = {ship_picture(tiles, tiles.pieces(*solve(read(case))[0])) for case in cases}
    assert len(pictures) == len(cases)


def test_the_campaigns_effort_never_falls_and_its_clues_run_out():
    efforts = [checked_grade(case).effort for case in CAMPAIGN]
    assert efforts == sorted(efforts)
    assert {len(read(case).clues) for case in CAMPAIGN[:16]} <= {5, 6, 7}
    assert {len(read(case).clues) for case in CAMPAIGN[-16:]} == {0}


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
    assert capsys.readouterr().out == builtin.CAMPAIGN.read_text()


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
