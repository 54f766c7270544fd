"""A player's strength against the bots, and what counts towards it."""

import json
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from cardgame.bots.levels.ladder import LEVELS
from cardgame.bots.levels.strength import ANCHORS, Strength, strengths
from cardgame.models import Advice, Deck, Match
from cardgame.selectors.ladder import ladder_of
from crossfire_site.accounts.models import Player
from tests.armada import Game
from tests.support import DATA, TOP

pytestmark = pytest.mark.usefixtures("site")


def row(url):
    return Match.objects.filter(code=url.split("/")[2])


def start(client, opponent, **terms):
    return client.post("/cards/new/", {"opponent": opponent} | terms).url


def bot_of(url):
    return next(one.bot for one in row(url).get().players if one.bot)


def win(client, url):
    seat = client.get(url + "view.json").json()["seat"]
    client.post(url + "resign/")
    row(url).update(result=seat)
    return url


def ladder():
    return ladder_of(Player.objects.filter(bot=None).first())


def test_each_level_is_its_own_grade_and_its_own_fair_opponent():
    found = [(one.grade, one.fair_level) for one in map(Strength, ANCHORS.values())]
    assert found == list(enumerate(LEVELS, 1))
    assert [Strength(points).grade for points in (-9999, 9999)] == [0, 7]


def test_a_draw_lies_between_and_a_harder_win_is_worth_more():
    results = ("ensign", 0), ("ensign", 0.5), ("ensign", 1), ("admiral", 1)
    points = [Strength().after(*result).points for result in results]
    assert points == sorted(set(points))


@pytest.mark.parametrize("true", [100, 420, 800])
def test_a_player_who_always_presses_play_comes_to_win_about_half(true):
    random, chances = Random(true), []
    for _ in range(20):
        strength = Strength()
        for number in range(30):
            level = strength.fair_level
            chance = 1 / (1 + 10 ** ((ANCHORS[level] - true) / 400))
            strength = strength.after(level, float(random.random() < chance))
            chances += [chance] * (number >= 10)
    assert sum(0.3 < chance < 0.7 for chance in chances) > 0.8 * len(chances)
    assert sum(chances) / len(chances) == pytest.approx(0.5, abs=0.08)


def test_play_follows_the_results_and_the_lobby_draws_them(client):
    assert 'id="strength"' not in client.get("/cards/").text
    first = win(client, start(client, "fair"))
    assert "Next opponent: Ensign" in client.get(first).text
    client.post((second := start(client, "fair")) + "resign/")
    assert [bot_of(first), bot_of(second)] == ["cadet", "ensign"]
    assert ladder().strengths == strengths([("cadet", 1), ("ensign", 0)])
    assert f"is now {ladder().strength.grade:.1f} out of 6." in client.get(second).text
    assert "is now" not in client.get(first).text
    page = client.get("/cards/").text
    assert ("From 2 full matches" in page, page.count("Beaten")) == (True, 1)


def test_only_a_whole_unhelped_match_on_the_standard_deck_counts(client):
    deck = Deck.objects.get()
    Deck.objects.create(name="Short", rules=deck.rules, cards=deck.cards[:12], is_published=True)
    win(client, start(client, "lesson"))
    win(client, start(client, "admiral", deck="Short"))
    Advice.objects.create(match=row(win(client, start(client, "captain"))).get(), at=0)
    client.post(start(client, "ensign") + "abort/")
    win(client, Game(host=client).url)
    assert (ladder().beaten, ladder().keys) == (set(), [])


def finished(client, source):
    if source == "upload":
        record = json.loads((DATA / "stored" / "record.json").read_bytes())
        record["cards"][0]["name"] = "Home-made"
        file = SimpleUploadedFile("r.json", json.dumps(record).encode())
        return client.post("/cards/upload/", {"record": file}).url.removesuffix("replay/")
    url = start(client, source)
    match = row(url).get()
    if match.south.bot:
        row(url).update(south=match.north, north=match.south)
    step = client.get(url + "view.json").json()["legal"][0]
    client.post(url + "step/", {"number": 0, "step": step})
    client.post(url + "abort/")
    return url


@pytest.mark.parametrize("is_stored_by_a_release", [False, True])
@pytest.mark.parametrize(("source", "counted"), [("lesson", 0), ("upload", 0), ("cadet", 2)])
def test_rematches_of_a_second_try_count_only_with_the_standard_deck(
    client, source, counted, is_stored_by_a_release
):
    url = win(client, client.post(finished(client, source) + "retry/", {"at": 0}).url)
    for _ in range(2):
        url = win(client, client.post(url + "rematch/").url)
    if is_stored_by_a_release:
        Match.objects.update(is_practice=False)
        [file] = (TOP / "cardgame" / "migrations").glob("*_causes_and_reminders.py")
        import_module(f"cardgame.migrations.{file.stem}").mark_practice(apps, None)
    assert (len(ladder().keys), bool(ladder().beaten)) == (counted, bool(counted))


def test_one_press_leads_from_the_lesson_to_a_full_match(client):
    client.post((lesson := start(client, "lesson")) + "resign/")
    assert 'value="fair">Play a full match' in client.get(lesson).text
    assert row(start(client, "fair")).get().cards == Deck.objects.get().cards
