"""Which names people can have, and that letter case makes no difference to one."""

import gzip
import sqlite3
from contextlib import closing
from unittest.mock import patch
from urllib.parse import quote

import httpx
import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse
from django.utils import translation

from cardgame import words
from crossfire_site.accounts.models import User
from crossfire_site.accounts.names import name_key
from tests.armada import Game
from tests.crossfire_site.routes import signed_in
from tests.members import NEW_PASSWORD, change, sign_in, sign_up, signs_in_as
from tests.support import DATA, PASSWORD, post, running_site

SAME = [
    ("alice", "Alice"),
    ("Élodie", "élodie"),
    ("Élodie", "E\u0301LODIE"),
    ("Дмитрий", "дмитрий"),
    ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
    ("Strauß", "STRAUSS"),
    ("İpek", "ipek"),
    ("Işık", "IŞIK"),
    ("Անի", "ԱՆԻ"),
    ("kit", "ＫＩＴ"),
    ("O’Brien", "o'brien"),
    ("D’Angelo", "d´angelo"),
    ("Jean\u2010Luc", "jean-luc"),
    ("Mary Jane", "mary\u00a0 jane"),
    ("علی\u200cرضا", "علیرضا"),
]
REAL = [
    *("अनिल", "முருகன்", "สมศักดิ์", "অনন্যা", "ශ්\u200dරී", "မြင့်", "བསྟན་འཛིན", "مُحَمَّد", "ג׳ורג׳"),
    *(
        "李",
        "김민준",
        "ジョン・スミス",
        "Nguyễn Văn An",
        "Ọláyẹmí",
        "Gal·la",
        "Kaʻiulani",
        "N'Golo",
    ),
    *("Jean-Luc", "J. R.", "kit_99", "kit@example.org", "007"),
]
UNWORKABLE = {
    ".": "at least one letter",
    "..": "at least one letter",
    "-_-": "at least one letter",
    "\u0301": "at least one letter",
    "\u200d": "at least one letter",
    "\u3164": "cannot contain “U+1160”",
    "kit\u200bty": "cannot contain “U+200B”",
    "\u202etik": "cannot contain “U+202E”",
    "kit\nty": "cannot contain “U+000A”",
    "a/b": "cannot contain “/”",
    "a℀": "cannot contain “/”",
    "<b>": "cannot contain “&lt;”",
    "z" + "\u0316" * 9: "too many accents",
    "you": "calls some players that",
    "AMIRAL": "calls some players that",
    "x" * 151: "at most 150",
}


@pytest.mark.parametrize(("name", "other"), SAME)
def test_two_ways_to_write_a_name_are_one_name(db, client, admin_client, name, other):
    sign_up(Client(), name=name)
    assert "already exists" in sign_up(client, name=other).text
    assert "already exists" in sign_up(admin_client, "/admin/accounts/user/add/", other).text
    assert signs_in_as(other) == name
    assert client.get(f"/players/{quote(other)}/").context["member"] == name
    found = admin_client.get("/admin/accounts/user/", {"q": other}).context["cl"].result_list
    assert [user.username for user in found] == [name]
    with pytest.raises(IntegrityError):  # as when two sign up at once
        User.objects.bulk_create([User(username=other)])


@pytest.mark.once
def test_no_letter_changes_a_name_by_its_case():
    for letter in filter(str.isalpha, map(chr, range(0x20000))):
        assert name_key(letter.upper()) == name_key(letter.lower()) == name_key(letter), letter


@pytest.mark.once
def test_an_accent_makes_another_name():
    assert len(set(map(name_key, ["Rene", "René", "Åsa", "Asa", "Йо", "Ио", "कमल", "कमला"]))) == 8


def test_names_that_people_have_work(db):
    for name in REAL:
        client = Client()
        assert sign_up(client, name=name).status_code == 302, name
        member = get_user(client).username
        assert signs_in_as(name) == member
        assert client.get(reverse("profile", args=[member])).context["member"] == member


def test_a_name_that_cannot_work_is_refused_with_the_reason(db, client):
    for name, reason in UNWORKABLE.items():
        assert reason in sign_up(client, name=name).text, name
    assert not User.objects.exists()


def test_guesses_count_together_in_any_case(db, client, settings):
    settings.LIMITS = {"guesses": (2, 600)}
    answers = [sign_in(client, name).status_code for name in ("Strauß", "STRAUSS", "strauẞ")]
    assert answers == [200, 200, 429]


def test_changepassword_takes_a_name_in_any_case(db):
    User.objects.create_user("Élodie")
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", "ÉLODIE")
    assert signs_in_as("Élodie", NEW_PASSWORD) == "Élodie"


def test_an_older_name_stays_but_nobody_is_renamed_to_a_taken_one(admin_client, member):
    User.objects.create_user("Élodie")
    for user in (User.objects.create_user("élodie", namesake=1), User.objects.create_user("..")):
        assert change(admin_client, user).status_code == 302
        link = reverse("profile", args=[user.username])
        assert "/../" not in link
        assert admin_client.get(link).context["member"] == user.username
    assert "already exists" in change(admin_client, member, username="ÉLODIE").text
    assert change(admin_client, member, username="MORGAN").status_code == 302
    change(admin_client, member, username="Ève")
    assert signs_in_as("ève") == "Ève"


@pytest.mark.once
def test_stored_members_whose_names_clash_all_keep_their_accounts(tmp_path):
    path = tmp_path / "crossfire.sqlite3"
    path.write_bytes(gzip.decompress((DATA / "stored" / "site.sqlite3.gz").read_bytes()))
    passwords = {"Élodie": PASSWORD, "élodie": PASSWORD, "éloDİE": NEW_PASSWORD}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TEMP TABLE model AS SELECT * FROM accounts_user LIMIT 1")
        for name, password in passwords.items():
            encoded = PBKDF2PasswordHasher().encode(password, "salt", iterations=1)
            database.execute(
                "UPDATE model SET id = NULL, username = ?, password = ?", [name, encoded]
            )
            database.execute("INSERT INTO accounts_user SELECT * FROM model")
    with running_site("--no-worker", CROSSFIRE_DATA=str(tmp_path), DATABASE_URL="") as site:
        for typed, meant in [("Élodie", "Élodie"), ("élodie", "élodie"), ("élodie", "éloDİE")]:
            with httpx.Client(base_url=site.url, timeout=30) as client:
                client.get("/account/sign-in/")
                post(client, "/account/sign-in/", username=typed, password=passwords[meant])
                assert f"<h1>{meant}</h1>" in client.get("/account/").text
                assert f"<h1>{meant}</h1>" in client.get(f"/players/{meant}/").text


def test_a_pasted_name_loses_the_unseen_marks_round_it(db, client):
    sign_up(client, name="\u202aKit\u202c")
    assert get_user(client).username == "Kit"
    assert User.objects.named("kit\u200f") == [get_user(client)]


def test_a_name_written_from_the_right_leaves_the_words_round_it_in_order(site, client):
    game = Game(host=signed_in("محمد"), guest=signed_in("Ann")).open()
    page = client.get(game.url).text
    assert "<b>\u2068محمد\u2069</b> · Built" in page
    assert "<b>Ann</b> · Built" in page


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ann", "\u0410nn"),
        ("ANN", "\u0410nn"),
        ("Bill", "BiII"),
        ("Вера", "Bepa"),
        ("Ian", "Іan"),
    ],
)
def test_a_new_name_may_not_look_like_a_members(db, client, admin_client, name, other):
    sign_up(Client(), name=name)
    assert "looks too much like" in sign_up(client, name=other).text
    assert "looks too much like" in sign_up(admin_client, "/admin/accounts/user/add/", other).text


def test_names_that_only_share_a_shape_or_are_stored_stay(db):
    for name in ("Ian", "Lan", "Mia", "Mla", "René", "Rene"):
        assert sign_up(Client(), name=name).status_code == 302, name
    for stored in ("Ann", "\u0410nn", "North"):
        User.objects.create_user(stored, password=PASSWORD).full_clean()
        assert signs_in_as(stored) == stored


@pytest.mark.once
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_member_can_pass_for_a_bot_or_a_seat(db, client, language):
    with translation.override(language):
        names = [str(name) for name, _about in words.BOTS.values()]
        names += map(str, words.SEATS.values())
    for name in names:
        for spelling in (name, name.upper(), name.replace("a", "\u0430").replace("o", "\u043e")):
            assert "calls some players that" in sign_up(client, name=spelling).text, spelling
