import re

from puzzles.models import Challenge, Progress
from puzzles.selectors.reasoning import steps_of
from tests.puzzles.support import URL, lay_all, post, progress
from tests.support import field


def swapped(solution):
    """B and D have one shape, so each fits where the other belongs."""
    return next(laid for laid in solution if laid["tile"] == "B") | {"tile": "D"}


def test_a_hint_has_three_stages_then_moves_and_counts_once(client, solution):
    where, why, move = (post(client, "hint").text for _ in range(3))
    assert ("Look at" in where, 'class="lit"' in where, "supposed" in where) == (True, True, False)
    assert ("only one way" in why, "goes on" in why) == (True, False)
    assert "supposed move" in move
    assert "supposed move" in client.get(URL).text  # a reload keeps it
    assert progress(client)["placement"] == []
    assert 'id="advice"' not in post(client, "hint").text
    assert progress(client)["placement"][0] in solution
    assert progress(client)["hints"] == 1


def test_a_form_sent_twice_goes_on_by_one_stage(site, client):
    for button in ("Tell me why", "Show the move"):
        key = field(client.get(URL), "request")
        client.post(URL + "hint/", {"request": key})
        assert button in client.post(URL + "hint/", {"request": key}, follow=True).text


def test_a_wrong_tile_is_named_first_and_taken_back(client, solution):
    lay_all(client, [solution[0], swapped(solution)])
    assert "Tile D is wrong" in post(client, "hint").text
    assert "Tile D, where it lies," in post(client, "hint").text
    post(client, "hint")
    post(client, "hint")
    assert progress(client)["placement"] == solution[:1]


def test_a_wrong_tile_with_no_short_reason_is_ruled_out_step_by_step(site, client):
    url = "/puzzles/68/"
    post(client, "lay", {"tile": "C", "at": "a5", "turn": 2}, url)
    post(client, "hint", url=url)
    assert "Step 1 of 3" in post(client, "hint", url=url).text
    step, end = (client.get(url, {"way": way}).text for way in (2, 3))
    assert "So tile B or D lies on c1-d1-e1" in step
    assert "laid faded" in step
    assert "Tile C, where it lies, would force tile E" in end
    assert "laid faded" not in end
    for _ in range(2):
        post(client, "hint", url=url)
    assert (progress(client, url)["placement"], progress(client, url)["hints"]) == ([], 1)


def test_a_move_or_closing_puts_the_hint_away(client, solution):
    for action, data in [("lay", solution[0]), ("dismiss", None)]:
        assert 'id="advice"' in post(client, "hint").text
        assert 'id="advice"' not in post(client, action, data).text
    post(client, "hint")  # the same one again
    assert progress(client)["hints"] == 2


def test_right_so_far(client, solution):
    assert post(client, "check").status_code == 422
    post(client, "lay", solution[0])
    assert "your tile is right" in post(client, "check").text
    post(client, "check")
    post(client, "lay", swapped(solution))
    assert "One of your tiles is not" in post(client, "check").text
    assert progress(client)["hints"] == 2


def test_a_solve_with_hints_is_marked_so_and_needs_no_more(client, solution):
    post(client, "hint")
    lay_all(client, solution)
    assert progress(client)["outcome"] == "hinted"
    assert post(client, "hint").status_code == 422


def test_every_case_can_be_looked_at(client, site):
    experts = Challenge.objects.filter(level="expert")
    row = next(row for row in experts if len(steps_of(row.puzzle)[0].cases) > 1)
    url = f"/puzzles/{row.number}/"
    post(client, "hint", url=url)
    ways = int(re.search(r"Case 1 of (\d+)", post(client, "hint", url=url).text)[1])
    pages = [client.get(url, {"way": way}).text for way in range(1, ways + 1)]
    assert len({re.search(r'supposed tried">.*', page)[0] for page in pages}) == ways
    assert f"Case {ways} of" in client.get(url, {"way": 999}).text


def test_the_walk_lays_one_tile_every_two_steps(client, solution):
    post(client, "solution")
    pages = [client.get(URL + "solution/", {"step": step}).text for step in range(1, 14)]
    assert ["supposed move" in page for page in pages] == [False, True] * 6 + [False]
    assert "the last tile" in pages[-1]


def test_a_time_runs_through_a_restart_and_no_replay_beats_it(client, solution, set_time):
    def best():
        return Progress.objects.get().best_time.total_seconds()

    set_time("2030-01-01 10:00")
    post(client, "lay", solution[0])
    post(client, "restart")
    set_time("2030-01-01 10:02:05")
    assert "2:05" in lay_all(client, solution).text
    post(client, "lift", {"tile": "A"})
    post(client, "lay", solution[0])
    post(client, "restart")
    post(client, "lay", solution[0])
    for _ in range(3):
        post(client, "undo")
    assert (progress(client)["placement"], best()) == ([], 125)
    set_time("2030-01-01 10:03:05")
    assert "1:00" in lay_all(client, solution).text
    assert best() == 125


def test_the_progress_page(client, solution):
    assert "your level appears here" in client.get("/puzzles/progress/").text
    post(client, "hint")
    lay_all(client, solution)
    post(client, "lay", Challenge.objects.get(number=101).solution[0], "/puzzles/101/")
    page = client.get("/puzzles/progress/").text
    assert re.findall(r"<dd>(\d+)</dd>", page) == ["1", "1", "0"]
    assert re.search(r"Challenge 1<.*?1 hint", page, re.S)
    assert client.get("/puzzles/suggested/").url == "/puzzles/101/"
