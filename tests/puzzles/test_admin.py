import pytest

from puzzles.models import Challenge
from puzzles.services.catalogue import load_builtin_challenges
from tests.support import vectors

ADD = "/admin/puzzles/challenge/add/"


def case_with(count):
    classic = (case for case in vectors("solve") if case["tileset"] == "classic")
    return next(case for case in classic if case["expected"].get("count") == count)


def form(case, **changes):
    data = {"mode": case["mode"], "level": "junior", "status": "published", "title": ""}
    for laid in case["islands"]:
        data |= {f"island_{laid['tile']}_{key}": laid[key] for key in ("at", "turn")}
    clues = {side: " ".join(cells) for side, cells in case.get("clues", {}).items()}
    return data | clues | changes


def test_a_sound_challenge_is_published_from_1001(site, admin_client, client):
    case = case_with(1)
    for number in (1001, 1002):
        assert admin_client.post(ADD, form(case, title="<i>Reef</i>")).status_code == 302
        assert Challenge.objects.get(number=number).solution == case["expected"]["solutions"][0]
    assert "&lt;i&gt;Reef" in client.get("/puzzles/1001/").text


@pytest.mark.parametrize(("count", "cause"), [(0, "no solution"), (2, "several solutions: 2")])
def test_an_unsound_one_can_only_be_a_draft(site, admin_client, client, count, cause):
    page = admin_client.post(ADD, form(case_with(count))).text
    assert "cannot be published" in page
    assert cause in page
    assert not Challenge.objects.filter(number=1001).exists()
    assert admin_client.post(ADD, form(case_with(count), status="draft")).status_code == 302
    assert client.get("/puzzles/1001/").status_code == 404


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"navy": "b3 nowhere"}, "is not a cell"),
        ({"pirate": "f9"}, "off the board"),
        ({"island_I1_at": "e5"}, "sticks out"),
        ({"island_I1_at": ""}, "required"),
    ],
)
def test_a_bad_board_names_its_cause(site, admin_client, changes, cause):
    data = form(case_with(1), **changes)
    assert cause in admin_client.post(ADD, data).text
    assert cause in admin_client.post("/admin/puzzles/challenge/preview/", data).text


def test_an_edit_survives_a_start_and_keeps_players_progress(site, admin_client, client):
    first = Challenge.objects.get(number=1)
    original = client.get("/puzzles/1/challenge.json").json()
    client.post("/puzzles/1/lay/", first.solution[0])
    url = f"/admin/puzzles/challenge/{first.pk}/change/"
    assert admin_client.get(url).status_code == 200
    admin_client.post(url, form(case_with(1)))
    load_builtin_challenges()
    assert Challenge.objects.get(number=1).fingerprint != first.fingerprint
    assert client.get("/puzzles/1/progress.json").json()["placement"] == []
    admin_client.post(url, form(original))
    assert client.get("/puzzles/1/progress.json").json()["placement"] == first.solution[:1]


def test_a_built_in_challenge_cannot_be_deleted(site, admin_client):
    pk = Challenge.objects.get(number=1).pk
    admin_client.post(f"/admin/puzzles/challenge/{pk}/delete/", {"post": "yes"})
    bulk = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    admin_client.post("/admin/puzzles/challenge/", bulk)
    assert Challenge.objects.filter(pk=pk).exists()


def test_the_list_has_pictures(site, admin_client):
    assert '<svg class="board"' in admin_client.get("/admin/puzzles/challenge/").text


def test_the_preview_is_for_staff(site, member_client):
    response = member_client.post("/admin/puzzles/challenge/preview/", form(case_with(1)))
    assert response.url.startswith("/admin/login/")
