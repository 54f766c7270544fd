import json
from datetime import timedelta
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from cardgame.engine import battle
from cardgame.models import Match
from cardgame.services.reviews import work_on_reviews
from crossfire_site.profiles.tasks import tidy
from tests.armada import CARDS, Game
from tests.support import HTMX, vectors

FINISHED = next(
    c for c in vectors("replay") if c["expected"].get("result") and len(c["steps"]) > 30
)
BROKEN = next(case for case in vectors("replay") if "illegal_step" in case["expected"])


def upload(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/cards/upload/", {"record": SimpleUploadedFile("r.json", content)})


def test_the_replay_opens_both_hands_but_only_after_the_match(site, client):
    game = Game()
    game.step(game.south, "build S01 b1")
    assert client.get(game.url + "replay/").url == client.post(game.url + "replay/").url == game.url
    game.north.post(game.url + "resign/")
    page = client.get(game.url + "replay/?at=99").text
    assert "Step 1 of 1" in page
    assert all(CARDS[card].name in page for card in ("S02", "S05", "S10"))
    assert "pointable" not in game.north.get(game.url + "replay/?at=1").text


def test_an_uploaded_record_replays_and_comes_back_the_same(site, client):
    url = upload(client, json.dumps(FINISHED, indent=2).encode("utf-16")).url
    for at in range(0, len(FINISHED["steps"]) + 9, 9):
        assert client.get(url, {"at": at}).status_code == 200
    record = client.get(url.replace("replay/", "record.json")).json()
    assert (record["pile"], record["steps"]) == (FINISHED["pile"], FINISHED["steps"])
    assert (
        client.get(url.replace("replay/", "view.json")).json()["result"]
        == FINISHED["expected"]["result"]
    )
    assert client.post(url.replace("replay/", "join/")).status_code == 409


def test_an_upload_is_removed_after_30_days_and_a_played_match_is_not(site, client, monkeypatch):
    def statuses_after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days))
        tidy.call()
        return [client.get(url).status_code for url in urls]

    start, game = timezone.now(), Game()
    game.south.post(game.url + "resign/")
    urls = upload(client, FINISHED).url, game.url + "replay/"
    assert [statuses_after(29), statuses_after(31)] == [[200, 200], [404, 200]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not JSON"),
        (b" ", "exactly one"),
        (b"x" * 200_001, "200 KB"),
        (FINISHED | {"format": 2}, "format must be 1"),
        (FINISHED | {"steps": ["draw"] * 1001}, "1,000 steps"),
        (
            FINISHED | {"cards": [card | {"name": "\0"} for card in FINISHED["cards"]]},
            "cannot be shown",
        ),
        (BROKEN, f"Step {BROKEN['expected']['illegal_step'] + 1} of"),
    ],
    ids=range(7),
)
def test_a_bad_upload_names_its_cause(site, client, content, cause):
    response = upload(client, content)
    assert (response.status_code in (413, 422), cause in response.text) == (True, True)
    assert not Match.objects.exists()


def test_a_review_goes_on_slice_by_slice(site, client, monkeypatch):
    monkeypatch.setattr("cardgame.bots.coach.weighing.GUESSES", 4)
    monkeypatch.setattr("cardgame.bots.levels.by_network.ADMIRAL_WORK", 0)
    game = Game()
    assert len(list(game.play_out(Random(1)))) > 30
    client.post(game.url + "replay/")
    assert work_on_reviews(seconds=0)
    assert 0 < game.match.review.steps_done <= 3
    assert "It has looked at" in client.get(game.url + "replay/").text
    while work_on_reviews(seconds=1):
        pass
    page = client.get(game.url + "replay/").text
    gains = [round(100 * note["gain"]) for note in game.match.review.notes]
    assert 0 < page.count("% to win") <= min(len(gains), 11)
    assert f"−{max(gains)}% to win" in page


def test_a_review_that_fails_leaves_the_queue(site, client):
    client.post(upload(client, FINISHED).url)
    Match.objects.update(deal=[])
    assert [work_on_reviews(seconds=1), work_on_reviews(seconds=1)] == [True, False]


def test_the_last_step_says_who_won_and_how_to_each_reader(site, client):
    game = Game()
    list(game.play_out(Random(1)))
    match = game.match
    winner, loser = (game.south, game.north)[:: 1 if match.result == "south" else -1]
    end = f"{game.url}replay/?at={match.number}"
    score = "{}–{}".format(*sorted(battle.score(match.true_state().table), reverse=True))
    said = f"{match.result.title()} wins"
    for reader, verdict in [(winner, "You win"), (loser, "Opponent wins"), (client, said)]:
        assert f"{verdict}, {score}" in reader.get(end).text
    assert "The battle card was drawn." in client.get(end).text
    assert said not in client.get(f"{game.url}replay/?at={match.number - 1}").text


def test_asking_for_the_review_keeps_the_step(site, client):
    url = upload(client, FINISHED).url
    assert 'formaction="?at=24"' in client.get(url, {"at": 24}).text
    assert client.post(url + "?at=24").url == url + "?at=24#review"


def test_frames_sent_ahead_are_what_each_step_shows_by_itself(site, client):
    url, last = upload(client, FINISHED).url, len(FINISHED["steps"])
    frames = client.get(url, {"at": last, "frames": ""}).json()["frames"]
    assert list(frames) == [str(at) for at in range(last - last % 10, last + 1)]
    for at, frame in frames.items():
        assert frame == client.get(url, {"at": at}, headers=HTMX).text
