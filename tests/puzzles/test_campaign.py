import json
from collections import Counter

from django.core.management import call_command

from puzzles import builtin
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.notation import read_challenge
from puzzles.engine.solver import solve
from puzzles.models import Challenge, Progress
from puzzles.services.catalogue import load_builtin_challenges

CAMPAIGN = [json.loads(line) for line in builtin.CAMPAIGN.read_text().splitlines()]


def test_it_has_eighty_classic_challenges_with_one_solution_each():
    assert [case["number"] for case in CAMPAIGN] == list(range(1, 81))
    assert {case["tileset"] for case in CAMPAIGN} == {"classic"}
    kinds = Counter((case["mode"], case["level"]) for case in CAMPAIGN)
    assert kinds == {(mode, level): 4 for mode in Mode for level in Level}
    assert all(len(solve(read_challenge(case, builtin.tilesets()))) == 1 for case in CAMPAIGN)


def test_the_command_rebuilds_it(capsys):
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
