"""What `78dcb04` stored opens whole, and people go on where they left off.

Opening the site takes seconds, so each test opens it once and makes every check in turn.
"""

import gzip
import json

import pytest

from tests.promise.processes import running
from tests.promise.stored_site import ANSWERS, LINKS, NOTES, SAMPLE, environment, opened
from tests.support import PASSWORD, TOP, database_url, eventually, post, run_command

MOVING = {"version", "clocks"}
"""Keys that a start may change. The clocks have a check of their own."""


def known_part(now, then):
    """Today's answer, without the keys and the columns that were added since."""
    if isinstance(then, str) and then.startswith("\ufeff"):
        width = then.partition("\n")[0].count(",") + 1
        return "".join(",".join(row.split(",")[:width]) + "\n" for row in now.splitlines())
    if isinstance(now, dict) and isinstance(then, dict):
        kept = {key: known_part(now[key], then[key]) for key in then if key in now}
        return kept | {key: then[key] for key in MOVING if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return now


def everyone_gets_the_answers_that_they_got(site):
    for person, answers in ANSWERS.items():
        browser = site[person]
        for url, then in answers.items():
            assert known_part(browser.read(url), then) == then, (person, url)


def waiting_mail_is_sent(site):
    for match in ("mail put off", "mail not yet tried"):
        assert site.mailbox.mail_with(LINKS[match])["To"] == "teacher@example.org"


def a_trial_goes_back_to_its_start(site):
    guest = site["Guest"]
    guest.do("/puzzles/2/back/")
    then = NOTES["before the trial"]
    assert known_part(guest.read("/puzzles/2/progress.json"), then) == then
    guest.do("/puzzles/2/undo/")


def a_tactic_is_finished(site):
    teacher = site["Teacher"]
    for step in NOTES["rest of tactic 60"]:
        teacher.do("/cards/tactics/60/step/", step=step)
    post(teacher, "/cards/tactics/60/step/", step="end")  # if that left the turn open
    assert teacher.read("/account/export.json")["tactics"][-1]["outcome"] == "first_try"


def standings(site, room):
    players = site["Teacher"].read(LINKS[room] + "room.json")["players"]
    return {player["name"]: player["points"] for player in players}


def homework_is_finished(site):
    site["Pupil 2"].do(LINKS["homework"] + "boards/1/lay/", **NOTES["last tile of Pupil 2"])
    assert standings(site, "homework") == {"Pupil 1": 1, "Pupil 2": 1, "Pupil 3": 0}


def play_a_step(player, table):
    view = player.read(table + "view.json")
    player.do(table + "step/", number=view["number"], step=view["legal"][0])


def the_tournament_goes_on(site):
    table, mover = LINKS["tournament match"], site["Pupil 2"]
    clocks = ANSWERS["Pupil 2"][table + "view.json"]["clocks"]["seconds"]
    assert mover.read(table + "view.json")["clocks"]["seconds"] == pytest.approx(clocks, abs=300)
    play_a_step(mover, table)
    site["Pupil 3"].do(table + "resign/")
    site["Teacher"].do(LINKS["tournament"] + "start/", round=3)
    assert standings(site, "tournament") == {"Pupil 4": 2, "Pupil 1": 1, "Pupil 2": 1, "Pupil 3": 0}


def matches_go_on(site):
    for match in ("retry", "advised match", "mail put off"):
        play_a_step(site["Teacher"], LINKS[match])
    site["Guest"].do(LINKS["pass-and-play"] + "join/")
    play_a_step(site["Guest"], LINKS["pass-and-play"])
    site["Friend"].do(LINKS["invitation"] + "join/")


def a_review_keeps_its_notes(site):
    frames = site["Teacher"].read(LINKS["reviewed match"] + "replay/?at=0&frames")["frames"]
    noted = {key for key in frames if key.endswith("&better")}
    assert noted == {f"{step}&better" for step in NOTES["steps with a note"] if step < 10}


def a_review_that_was_asked_for_is_made(site):
    replay = LINKS["match awaiting review"] + "replay/"
    eventually(lambda: 'id="deciding"' in site["Teacher"].page(replay))


def pages_show_what_people_made(site):
    for person, url, words in [
        ("Teacher", "/box/", "Class box"),
        ("Teacher", "/box/", "For the teacher"),
        ("Teacher", LINKS["own set"], "Page 8"),
        ("Teacher", LINKS["homework"], "Pupil 3"),
        ("Teacher", LINKS["race"] + "projector/", "Pupil 2"),
        ("Teacher", LINKS["tournament"], "Pupil 4"),
        ("Friend", LINKS["own challenge"], "Page 7"),
        ("Guest", "/puzzles/collections/", "Première semaine"),
        ("Guest", "/puzzles/1001/", "Récif"),
        ("Guest", "/cards/deck/?deck=club", "Surveyor"),
        ("Guest", "/cards/leaderboard/", "Teacher"),
        ("Author", LINKS["history"], "Changed Title"),
        ("Author", LINKS["lab run"], "10 of 10 games"),
        ("Host", "/admin/accounts/user/", "Pupil 1"),
    ]:
        assert words in site[person].page(url), (person, url)


def private_links_work(site):
    room = LINKS["homework"]
    (guest := site.new_device()).do(LINKS["guest's link"])
    assert guest.read("/puzzles/2/progress.json")["marks"]
    (deputy := site.new_device()).do(LINKS["organiser's link"])
    assert "Pupil 1" in deputy.read(room + "results.csv")
    (pupil := site.new_device()).do(LINKS["pupil's way back"])
    assert pupil.read(room + "room.json")["name"] == "Pupil 3"
    post(site.new_device(), LINKS["stop mail"])
    assert site["Teacher"].read("/account/export.json")["account"]["turn_mail"] is False


def a_password_signs_in(site):
    (browser := site.new_device()).do("/account/sign-in/", username="Pupil 1", password=PASSWORD)
    assert browser.read("/account/export.json")["account"]["username"] == "Pupil 1"


CHECKS = [
    everyone_gets_the_answers_that_they_got,
    pages_show_what_people_made,
    waiting_mail_is_sent,
    a_trial_goes_back_to_its_start,
    a_tactic_is_finished,
    homework_is_finished,
    the_tournament_goes_on,
    matches_go_on,
    private_links_work,
    a_password_signs_in,
    a_review_keeps_its_notes,
    a_review_that_was_asked_for_is_made,
]


def test_its_database_opens_whole(tmp_path):
    stored = gzip.decompress((SAMPLE / "site.sqlite3.gz").read_bytes())
    (tmp_path / "crossfire.sqlite3").write_bytes(stored)
    # The stopwatch's cookie is named after the database's path, so this is the one that it had.
    with opened(environment(tmp_path, "sqlite:///crossfire.sqlite3")) as site:
        stopwatch = post(site["Guest"], "/puzzles/5/clock.json", sign="shown").json()
        assert stopwatch["seconds"] == pytest.approx(NOTES["stopwatch"], abs=0.01)
        for check in CHECKS:
            check(site)


def test_its_backup_opens_whole(transactional_db, tmp_path):
    env = environment(tmp_path, database_url())
    with running(TOP, env, "restore", SAMPLE / "backup.jsonl.gz") as restore:
        assert restore.wait() == 0
    with opened(env) as site:
        for check in CHECKS:
            check(site)
    challenges, deck = ((SAMPLE / name).read_text() for name in ("challenges.jsonl", "deck.csv"))
    assert run_command("export_challenges", "--authored")[1] == challenges
    assert run_command("export_deck", "--name", "club")[1] == deck


@pytest.mark.once
@pytest.mark.parametrize(
    ("command", "name"), [("import_challenges", "challenges.jsonl"), ("import_deck", "deck.csv")]
)
def test_its_file_is_read_whole(site, command, name):
    assert run_command(command, SAMPLE / name, "--dry-run")[:2] == (0, (SAMPLE / name).read_text())


@pytest.mark.once
def test_its_record_is_read_whole(db, client):
    with (SAMPLE / "record.json").open("rb") as file:
        replay = client.post("/cards/upload/", {"record": file}).url
    again = client.get(replay.replace("replay/", "record.json")).json()
    record = json.loads((SAMPLE / "record.json").read_text())
    assert known_part(again, record) == record
