from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from cardgame.models import Deck
from crossfire_site.accounts.models import Player, User
from puzzles.models import Challenge, Collection, Progress, TileSet
from puzzles.selectors.reasoning import grade_of
from puzzles.services.catalogue import load_builtin_challenges
from tests.puzzles.support import ADMIN, board_of, case_with, form
from tests.support import field

ADD = ADMIN + "add/"


def change(number):
    return f"{ADMIN}{Challenge.objects.get(number=number).pk}/change/"


def solve(client, url, challenge):
    for laid in challenge.solution:
        answer = client.post(url + "lay/", laid, follow=True)
    return answer.text


def test_a_sound_challenge_is_published_from_1001_as_graded(site, author_client, client):
    case = case_with(1)
    for number in (1001, 1002):
        page = author_client.post(ADD, form(case, title="<i>Reef</i>"), follow=True).text
        row = Challenge.objects.get(number=number)
        assert row.solution == case["expected"]["solutions"][0]
        assert row.level == grade_of(row.puzzle).level
        assert ("It repeats" in page) == (number == 1002)
    assert "&lt;i&gt;Reef" in client.get("/puzzles/1001/").text
    assert LogEntry.objects.filter(user__username="Robin").count() == 2


@pytest.mark.parametrize(("count", "cause"), [(0, "no solution"), (2, "has 2 solutions")])
def test_an_unsound_one_can_only_be_a_draft(site, author_client, count, cause):
    for data in (form(case_with(count)), form(case_with(count), status="draft", _publish="")):
        page = author_client.post(ADD, data).text
        assert "cannot be published" in page
        assert cause in page
    assert author_client.post(ADD, form(case_with(count), status="draft")).status_code == 302
    row = Challenge.objects.get(number=1001)
    author_client.post(ADMIN, {"action": "publish", "_selected_action": row.pk})
    assert Challenge.objects.get(number=1001).status == "draft"


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("[", "cannot be laid"),
        ('{"mode": "war"}', "Lay every island"),
        ('{"mode": "war", "clues": {"navy": ["f9"]}}', "off the board"),
        ('{"mode": "war", "laid": [{"tile": "I1", "at": "e5", "turn": 0}]}', "sticks out"),
    ],
)
def test_a_bad_board_names_its_cause(site, author_client, board, cause):
    assert cause in author_client.post(ADD, form(case_with(1), board=board)).text


@pytest.mark.parametrize(
    "hidden", [{"status": "draft"}, {"status": "retired"}, {"publish_on": "2027-03-02"}]
)
def test_what_is_not_public_is_on_no_public_route(
    site, author_client, member_client, set_time, hidden
):
    set_time("2027-03-01T12:00")
    shelf = Collection.objects.create(title="Shelf")
    data = form(case_with(1), title="Secret", collections=shelf.pk, **hidden)
    day = {} if "publish_on" in hidden else {"daily_on": "2027-03-01"}
    assert author_client.post(ADD, data | day).status_code == 302
    row = Challenge.objects.get(number=1001)
    for rest in ("", "challenge.json", "progress.json", "solution/"):
        assert member_client.get(f"/puzzles/1001/{rest}").status_code == 404
        assert member_client.get(f"{ADMIN}{row.pk}/test/{rest}").status_code == 404
    assert member_client.get(shelf.get_absolute_url()).status_code == 404
    assert member_client.get("/puzzles/booklet.pdf?numbers=1001").status_code == 400
    for url in ("/puzzles/", "/puzzles/collections/", "/puzzles/daily/"):
        assert "Secret" not in member_client.get(url).text
    set_time("2027-03-02T00:00")
    assert (member_client.get("/puzzles/1001/").status_code == 200) == ("publish_on" in hidden)


def test_a_play_test_counts_for_nothing(site, author_client):
    url = author_client.post(ADD, form(case_with(1), status="draft", _test="")).url
    row = Challenge.objects.get(number=1001)
    assert "Back to the editor" in solve(author_client, url, row)
    assert not Progress.objects.filter(fingerprint=row.fingerprint).exists()


def test_an_edit_survives_a_start_and_keeps_players_boards(site, author_client, client):
    first = Challenge.objects.get(number=1)
    original = client.get("/puzzles/1/challenge.json").json()
    client.post("/puzzles/1/lay/", first.solution[0])
    solve(winner := Client(), "/puzzles/1/", first)
    author_client.post(change(1), form(case_with(1)))
    load_builtin_challenges()
    assert client.get("/puzzles/1/progress.json").json()["placement"] == []
    earlier = first.editions.get().get_absolute_url()
    assert earlier in client.get("/puzzles/1/").text
    assert client.get(earlier + "progress.json").json()["placement"] == first.solution[:1]
    assert winner.get("/puzzles/progress/").context["solved"] == 1
    author_client.post(change(1), form(case_with(1), status="draft"))
    assert client.get(earlier).status_code == 404
    author_client.post(change(1), form(original))
    assert client.get("/puzzles/1/progress.json").json()["placement"] == first.solution[:1]
    assert not first.editions.exists()


def test_the_second_of_two_authors_is_told_and_loses_nothing(site, author_client, admin_client):
    seen = field(author_client.get(change(2)), "seen")
    admin_client.post(change(2), form(case_with(1), title="First", seen=seen))
    answer = author_client.post(change(2), form(case_with(1, 1), title="Second", seen=seen))
    assert "Someone else changed this" in answer.text
    assert (Challenge.objects.get(number=2).title, field(answer, "title")) == ("First", "Second")
    again = {name: field(answer, name) for name in ("seen", "board", "title")}
    assert author_client.post(change(2), again | {"status": "published"}).status_code == 302
    assert Challenge.objects.get(number=2).solution == case_with(1, 1)["expected"]["solutions"][0]


def test_a_chosen_daily_keeps_its_board_and_is_counted_once(site, author_client, client):
    today = timezone.localdate()
    client.get("/puzzles/daily/")  # seen, but not played
    author_client.post(ADD, form(case_with(1), title="Gale", daily_on=today))
    assert "Gale" in client.get("/puzzles/daily/").text
    assert "Your streak is 1 day" in solve(
        client, "/puzzles/daily/", Challenge.objects.get(number=1001)
    )
    assert client.get("/puzzles/progress/").context["solved"] == 1
    author_client.post(change(1001), form(case_with(1, 1)))
    assert client.get("/puzzles/daily/progress.json").json()["verdict"] == "solved"
    for day, cause in [(today, "People have played"), (today - timedelta(1), "is past")]:
        assert cause in author_client.post(ADD, form(case_with(1, 2), daily_on=day)).text


def test_a_collection_is_played_in_its_order(site, author_client, client):
    rows = {row.number: row for row in Challenge.objects.filter(number=9)}
    add = "/admin/puzzles/collection/add/"
    assert "no challenge 81" in author_client.post(add, {"title": "Reefs", "numbers": "80-82"}).text
    assert author_client.post(add, {"title": "Reefs", "numbers": "9, 5 3"}).status_code == 302
    entries = client.get(Collection.objects.get().get_absolute_url()).context["entries"]
    assert [entry["challenge"].number for entry in entries] == [9, 5, 3]
    assert 'href="/puzzles/5/">Next in “Reefs”' in solve(client, "/puzzles/9/", rows[9])


def test_a_misgraded_challenge_stands_out(site, author_client):
    starters = Challenge.objects.filter(number__lte=3)
    for index in range(10):
        player = Player.objects.create()
        for row, seconds in zip(starters, (300, 60, 70), strict=True):
            won = {"outcome": 2, "best_time": timedelta(seconds=seconds + index)} if index else {}
            Progress.objects.create(player=player, fingerprint=row.fingerprint, hints=2, **won)
    assert author_client.get(change(starters[0].number)).context["figures"] == [
        ("level", 'Starter <span class="flag">plays harder</span>'),
        ("attempts", "10"),
        ("solve rate", "90%"),
        ("median time", "5:05"),
        ("hints each", "2.0"),
    ]
    assert author_client.get(ADMIN + "?number__lte=3").text.count("plays harder") == 1


def test_built_in_and_played_challenges_cannot_be_deleted(site, author_client, client):
    for skip in (0, 1):
        author_client.post(ADD, form(case_with(1, skip)))
    client.post("/puzzles/1001/lay/", Challenge.objects.get(number=1001).solution[0])
    for row in Challenge.objects.filter(number__in=[1, 1001, 1002]):
        author_client.post(f"{ADMIN}{row.pk}/delete/", {"post": "yes"})
        author_client.post(
            ADMIN, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        )
        assert Challenge.objects.filter(pk=row.pk).exists() == (row.number != 1002)


@pytest.mark.parametrize(
    ("model", "chosen", "reason"),
    [
        (Challenge, {"number": 1001}, "People have played it"),
        (Challenge, {"number": 1}, "It is built in"),
        (TileSet, {"name": "classic"}, "It is built in"),
        (Deck, {}, "It is built in"),
    ],
)
def test_a_refused_deletion_gives_its_true_reason(
    site, author_client, client, model, chosen, reason
):
    author_client.post(ADD, form(case_with(1)))
    client.post("/puzzles/1001/lay/", Challenge.objects.get(number=1001).solution[0])
    row, page = model.objects.get(**chosen), f"/admin/{model._meta.label_lower.replace('.', '/')}/"
    for answer in (
        author_client.get(f"{page}{row.pk}/delete/"),
        author_client.post(page, {"action": "delete_selected", "_selected_action": row.pk}),
    ):
        assert reason in answer.text
        assert "permission" not in answer.text


def test_the_svg_stands_alone_and_keeps_text_as_text(site, author_client):
    author_client.post(ADD, form(case_with(1), title="<b>=1+1 & co"))
    root = ElementTree.fromstring(
        author_client.get(change(1001).replace("change/", "challenge.svg")).content
    )
    assert root.find("{*}title").text == "<b>=1+1 & co"
    ids = {element.get("id") for element in root.iter()}
    assert {use.get("href").removeprefix("#") for use in root.findall(".//{*}use")} <= ids


def test_authors_have_the_studio_and_no_more(site, admin_client, member, member_client):
    assert member_client.post(ADMIN + "edit/1/suggest/").url.startswith("/admin/login/")
    data = {"username": member.username, "is_active": "on", "groups": Group.objects.get().pk}
    data |= {"date_joined_0": "2026-01-01", "date_joined_1": "00:00"}
    admin_client.post(f"/admin/accounts/user/{member.pk}/change/", data)
    for page in ("puzzles/challenge", "puzzles/tileset", "puzzles/collection", "cardgame/deck"):
        for rest in ("", "add/"):
            assert member_client.get(f"/admin/{page}/{rest}").status_code == 200
    assert member_client.get("/admin/accounts/user/").status_code == 403
    member.groups.clear()
    assert member_client.get(ADMIN).url.startswith("/admin/login/")
    User.objects.filter(pk=member.pk).update(is_staff=True)  # staff, with no permission
    for page in (
        "puzzles/challenge/import/",
        "puzzles/challenge/1/challenge.svg",
        "cardgame/deck/1/lab/",
    ):
        assert member_client.get(f"/admin/{page}").status_code == 403


def test_an_unplayed_daily_follows_its_challenge(site, author_client, client):
    for status, is_shown in [("draft", False), ("published", True), ("draft", False)]:
        url = change(1001) if Challenge.objects.filter(number=1001) else ADD
        author_client.post(
            url, form(case_with(1), title="Gale", status=status, daily_on=timezone.localdate())
        )
        assert ("Gale" in client.get("/puzzles/daily/").text) == is_shown


def test_a_player_in_mid_game_is_taken_to_their_own_board(site, author_client, client):
    row = Challenge.objects.get(number=30)
    client.post("/puzzles/30/lay/", row.solution[0])
    author_client.post(change(30), form(case_with(1)))
    answer = client.post("/puzzles/30/lay/", row.solution[1] | {"edition": row.fingerprint})
    assert client.get(answer.url + "progress.json").json()["placement"] == row.solution[:1]


def test_saving_a_laid_solution_takes_its_mode_and_clues(site, author_client):
    row = Challenge.objects.get(number=30)
    board = board_of({"mode": "peace", "islands": row.islands}, row.solution)
    author_client.post(ADD, {"board": board, "backwards": "yes", "status": "draft"})
    assert Challenge.objects.get(number=1001).solution == row.solution


def test_work_on_a_deleted_draft_is_offered_as_a_new_one(site, author_client):
    answer = author_client.post(f"{ADMIN}99999/change/", form(case_with(1), title="Mine"))
    assert "add it as a new one" in answer.text
    assert (field(answer, "title"), answer.context["form_url"]) == ("Mine", ADD)
