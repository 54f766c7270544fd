"""What `179a6ce` stored still opens. The files in `data/stored/` are never made again."""

import gzip
import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support import DATA, PASSWORD, manage, post, run_command, running_site

STORED = DATA / "stored"


@pytest.mark.once
@pytest.mark.parametrize("kept_as", ["site.sqlite3.gz", "backup.jsonl.gz"])
def test_a_stored_site_opens_whole(tmp_path, kept_as):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    if "backup" in kept_as:
        assert manage("restore", STORED / kept_as, env=env).returncode == 0
    else:
        (tmp_path / "crossfire.sqlite3").write_bytes(
            gzip.decompress((STORED / kept_as).read_bytes())
        )
    with (
        running_site("--no-worker", **env) as site,
        httpx.Client(base_url=site.url, timeout=30) as client,
    ):
        client.get("/account/sign-in/")
        post(client, "/account/sign-in/", username="Morgan", password=PASSWORD)
        going, over = (export := client.get("/account/export.json").json())["matches"]
        assert over["record"] == json.loads((STORED / "record.json").read_text())
        assert over["rating"]["after"] == export["rating"]["points"] != 1000
        assert client.get(over["table"] + "replay/?at=9").status_code == 200
        view = client.get(going["table"] + "view.json").json()
        assert post(
            client, going["table"] + "step/", number=view["number"], step=view["legal"][0]
        ).is_redirect
        assert client.get("/puzzles/1/progress.json").json()["outcome"] == "hinted"
        assert "Écume" in client.get("/puzzles/collections/").text
        assert "house" in client.get("/cards/").text
    assert (
        manage("export_challenges", "--authored", env=env).stdout
        == (STORED / "challenges.jsonl").read_bytes()
    )
    assert (
        manage("export_deck", "--name", "house", env=env).stdout
        == (STORED / "deck.csv").read_bytes()
    )


@pytest.mark.once
def test_stored_matches_keep_their_dates_clocks_and_offers(tmp_path):
    file = tmp_path / "crossfire.sqlite3"
    file.write_bytes(gzip.decompress((STORED / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        database.executescript("""
            UPDATE cardgame_playedstep SET played_at = '2026-03-04 12:00:00';
            UPDATE cardgame_match SET reviewed = 0, updated_at = datetime() WHERE status = 'over';
            UPDATE cardgame_match SET offer = 'north', offered = 'draw', time_control = '1d',
                seconds = '[86400, 86400]', deadline = datetime('now', '+1 hour')
                WHERE status = 'playing';
            UPDATE cardgame_match SET offer = 'south' WHERE status = 'playing' AND north_id IN (
                SELECT player.id FROM accounts_player player, accounts_user user
                WHERE user.id = player.user_id AND user.username = 'Morgan');
            DELETE FROM cardgame_pulse;
        """)
    with (
        running_site("--no-worker", CROSSFIRE_DATA=str(tmp_path), DATABASE_URL="") as site,
        httpx.Client(base_url=site.url, timeout=30) as client,
    ):
        client.get("/account/sign-in/")
        post(client, "/account/sign-in/", username="Morgan", password=PASSWORD)
        assert "March 4, 2026" in client.get("/players/Morgan/").text
        table = client.get("/account/export.json").json()["matches"][0]["table"]
        view = client.get(table + "view.json").json()
        assert sorted(view["clocks"]["seconds"]) == pytest.approx([3600, 86_400], abs=300)
        assert post(client, table + "decline/", offer=view["offer_id"]).is_redirect
        assert "Declined the offer" in client.get(table).text


@pytest.mark.parametrize(
    ("command", "name"), [("import_challenges", "challenges.jsonl"), ("import_deck", "deck.csv")]
)
def test_a_stored_file_is_read_whole(site, command, name):
    assert run_command(command, STORED / name, "--dry-run")[:2] == (0, (STORED / name).read_text())


def test_a_stored_record_replays_to_its_battle():
    assert json.loads(manage("replay", STORED / "record.json", "--json").stdout)["result"]
