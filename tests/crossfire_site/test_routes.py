"""Who may use each route, and that nothing thrown at one breaks or changes anything."""

import json
from itertools import product
from random import Random
from urllib.parse import quote

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from crossfire_site.hosting.models import Heartbeat
from tests.crossfire_site.routes import (
    ROUTES,
    VARIABLE,
    address,
    make_world,
    state,
    tried,
)
from tests.support import HTMX

ADMIN = {"admin"}
AUTHORS = {"author", *ADMIN}
MEMBERS = {"spectator", *AUTHORS}
SEATED = {"mover", "other player"}
ANYONE = {"stranger", "guest", *SEATED, *MEMBERS}
ORGANISER = TEACHER = ADMIN  # who has opened the rooms and made the class
OWNER = {"mover"}  # of the box
NOBODY = set()

PLAY = "play challenge_json progress_json preview solution"
TOOLS = "redo mark unmark try keep back clock_json timer"
MOVES = f"lay lift turn undo restart hint check dismiss moves {TOOLS}"


def rule(who, space, names):
    return {space + name: who for name in names.split()}


RULES = {
    **rule(ANYONE, "", "home help /favicon.ico manifest health puzzle_rules card_rules profile"),
    **rule(ANYONE, "puzzles:", f"{PLAY} {MOVES} browse next collections collection progress"),
    **rule(ANYONE, "puzzles:", "booklet booklet_pdf fresh archive new_board techniques start"),
    **rule(ANYONE, "puzzles:", "suggested kept kept_json offline"),
    **rule(ANYONE, "", "service_worker"),
    **rule(AUTHORS, "play_test:", f"{PLAY} {MOVES}"),
    **rule(ANYONE, "cardgame:", "lobby new lobby_events leaderboard upload gallery table join"),
    **rule(ANYONE, "cardgame:", "replay log match_gallery view_json deck_json events"),
    **rule(ANYONE, "cardgame:", "tactics tactic tactic_record_json tactic_step tactic_restart"),
    **rule(ANYONE, "cardgame:", "tactic_hint tactic_solution next_tactic steps_json"),
    **rule(SEATED, "cardgame:", "step resign abort draw rematch decline claim takeback say here"),
    **rule(ANYONE, "cardgame:", "retry review_json guide guide_position"),
    **rule(ANYONE, "cardgame:", "lobby_json still_here"),
    **rule(ANYONE, "cardgame:", "deck_pdf counter"),
    **rule(NOBODY, "cardgame:", "advice"),  # in a match between people
    **rule(NOBODY, "cardgame:", "record_json"),  # while the match is in play
    **rule(ANYONE, "rooms:", "door new room join room_json events someone_else"),
    **rule(ANYONE, "rooms:", "back organise"),  # with the link's secret
    **rule(SEATED, "rooms:", "status"),
    **rule(SEATED, "rooms:board:", f"play challenge_json progress_json solution {MOVES}"),
    **rule(ORGANISER, "rooms:", "start finish reopen set_door new_link terms again delete"),
    **rule(ORGANISER, "rooms:", "projector csv settle correct settle_absences"),
    **rule(ORGANISER, "rooms:", "person rename person_status put_back"),
    **rule(ANYONE, "classes:", "home new leave names call_json"),
    **rule(ANYONE, "classes:", "card mark_tablet teach"),  # with the link's secret
    **rule(NOBODY, "classes:", "tap events"),  # on no tablet, and with no card
    **rule(ANYONE, "classes:", "enter"),
    **rule(TEACHER, "classes:", "class class_json rename delete remove_teacher tablet_code unmark"),
    **rule(TEACHER, "classes:", "add_pupils pupil rename_pupil pupil_card new_card remove_pupil"),
    **rule(TEACHER, "classes:", "cards report csv export"),
    **rule(ANYONE, "workshop:", "box draw stroke"),
    **rule(ANYONE, "workshop:board:", f"{PLAY} {MOVES}"),  # with the link's secret
    **rule(ANYONE - OWNER, "workshop:", "forget"),
    **rule(OWNER, "workshop:", "set editor edit search stop booklet room clear delete mend"),
    **rule(ANYONE, "workshop:", "about"),  # all but its owner are sent on to the challenge
    **rule(ANYONE, "accounts:", "sign_up sign_in sign_out language reset reset_sent reset_confirm"),
    **rule(ANYONE, "accounts:", "sign_in_again"),
    **rule(NOBODY, "accounts:", "setup stop_mail"),  # without the link's secret
    **rule(MEMBERS, "accounts:", "turn_mail confirm_again change_email change_password"),
    **rule(NOBODY, "accounts:", "confirm_email"),  # without the link's secret
    **rule(ANYONE, "profiles:", "account resume"),
    **rule(NOBODY, "profiles:", "earlier_guest"),  # in a browser that had none
    **rule(MEMBERS, "profiles:", "export delete"),
    **rule(ANYONE, "admin:", "login logout"),
    **rule(AUTHORS, "admin:", "index password_change password_change_done jsi18n app_list"),
    **rule(NOBODY, "admin:", "autocomplete view_on_site"),  # with no model named
    **rule(AUTHORS, "admin:puzzles_challenge_", "changelist add change history import edit file"),
    **rule(AUTHORS, "admin:puzzles_tileset_", "changelist add change history draw"),
    **rule(AUTHORS, "admin:puzzles_collection_", "changelist add change history delete"),
    **rule(AUTHORS, "admin:cardgame_deck_", "changelist add change history import edit file lab"),
    **rule(
        NOBODY, "admin:", "puzzles_challenge_delete puzzles_tileset_delete cardgame_deck_delete"
    ),  # built in
    **rule(ADMIN, "admin:accounts_user_", "changelist add change history delete"),
    **rule(ADMIN, "admin:workshop_box_", "changelist change history delete"),
    **rule(ADMIN, "admin:workshop_ownset_", "changelist change history delete"),
    **rule(ADMIN, "admin:workshop_ownchallenge_", "changelist change history delete"),
    **rule(NOBODY, "admin:workshop_", "box_add ownset_add ownchallenge_add"),
    **rule(ADMIN, "admin:auth_group_", "changelist add change history delete"),
    **rule(ADMIN, "admin:", "auth_user_password_change"),
}


@pytest.fixture
def world(site, settings):
    settings.LIMITS = {}
    return make_world()


def is_let_in(client, url):
    answer = tried(client, "get", url)
    if answer.status_code == 405:
        answer = tried(client, "post", url)
    is_sent_away = answer.status_code == 302 and (
        "/login/" in answer.url or "/sign-in/" in answer.url
    )
    return not is_sent_away and answer.status_code not in (403, 404)


@pytest.mark.once
def test_every_route_has_a_rule_and_keeps_it(world):
    assert {name for name, _ in ROUTES} == RULES.keys()
    wrong = {}
    for name, path in ROUTES:
        url = address(world, path)
        let_in = {who for who, client in world.visitors.items() if is_let_in(client, url)}
        if let_in != RULES[name]:
            wrong[url] = let_in ^ RULES[name]
    assert wrong == {}


@pytest.mark.once
def test_every_write_needs_the_csrf_token_and_every_page_has_the_policy(world):
    for name, path in ROUTES:
        answer = tried(
            world.visitors["admin"], "post", address(world, path), enforce_csrf_checks=True
        )
        # Mail programs post to the unsubscribe link, which its own secret guards.
        assert answer.status_code == (404 if name == "accounts:stop_mail" else 403), path
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        assert "unsafe" not in answer["Content-Security-Policy"]


@pytest.mark.once
def test_no_route_redirects_off_the_site(world):
    targets = "//evil.example/", "https://evil.example/", "/\\evil.example", "javascript:1"
    for target, (name, path) in product(targets, ROUTES):
        if name.startswith(("accounts:", "profiles:", "admin:log")):
            url = f"{address(world, path)}?next={quote(target)}&match={quote(target)}"
            for method in ("get", "post"):
                answer = tried(
                    world.visitors["admin"], method, url, {"next": target, "language": "fr"}
                )
                assert not answer.get("Location", "").startswith(target), url


JUNK = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "-1",
        "0",
        "1e999",
        "9" * 30,
        "9" * 5000,
        "²",
        "٣",
        "NaN",
        "null",
        "[]",
        "{}",
    ),
    *(
        "../../x",
        "%s%(x)s{0}",
        "<b>'\"",
        "\r\nX: y",
        "🏴‍☠️",
        "\u202e",
        "z99",
        "0001-01",
        "9999-12-31",
    ),
    *(
        "[" * 3000,
        '{"mode": "war", "laid": 7}',
        '{"a1": [1, 2]}',
        '[{"id": 1}]',
        "build \0 c1",
        "1-999999999",
    ),
]
FIELD_NAMES = """
    tile at turn request edition step number draft phrase opponent time deck size mode level
    numbers paper page after month way detail language next match username email password
    password1 password2 old_password board history value wanted tileset copy drawing width
    height range stroke using cards chosen card-name card-lights carried games title name seen
    status publish_on daily_on q o p code kind count collection hints last_day minutes rounds
    tie_break round result door set challenge challenges origin typed navy at-I1 turn-I1 brush slip
    newest names class pupils pupil timezone guest want
"""
FIELDS = FIELD_NAMES.split()


@pytest.mark.parametrize("who", ["mover", "admin"])
def test_malformed_requests_are_refused_and_change_nothing(world, who):
    client, random = world.visitors[who], Random(who)
    for url in ("/puzzles/daily/", "/puzzles/daily/2026-01-01/"):
        client.get(url)  # the first look at a day makes its challenge
        client.post(url + "restart/")  # and a first move, even a refused one, stores its timer
    client.post("/puzzles/1/restart/")
    client.post(address(world, "/box/challenges/<key>/restart/"))
    client.post(address(world, "/rooms/<key>/boards/1/restart/"))
    Heartbeat.objects.all().delete()  # or the time that this test takes would count as downtime
    before = state()
    for name, path in ROUTES:
        if who not in RULES[name]:
            continue
        variables = [one or other for one, other in VARIABLE.findall(path)]
        urls = [address(world, path)] * 3 + [address(world, path, code=world.over.code)] * (
            name in ("cardgame:replay", "cardgame:retry")
        )
        urls += [
            address(world, path, **{one: quote(random.choice(JUNK)[:200] or "x", safe="")})
            for one in variables
        ]
        for url in urls:
            for method in ("get", "post"):
                data = {
                    field: random.choice(JUNK)
                    for field in random.sample(FIELDS, random.choice([3, 30, len(FIELDS)]))
                }
                if method == "post":
                    data |= {
                        field: SimpleUploadedFile("x", random.choice(JUNK).encode())
                        for field in ("file", "record")
                    }
                headers = random.choice([HTMX, {"Accept": "*/*"}])
                answer = tried(client, method, url, data, since=before, headers=headers)
                said = f"{method} {url} {json.dumps(data, default=str)[:2000]}"
                assert answer.status_code < 500, said
                if method == "get" or answer.status_code >= 400:
                    assert not answer.has_changed, said


def test_a_visitor_who_only_reads_leaves_no_row(world):
    counted = [
        apps.get_model(name) for name in ("accounts.Player", "sessions.Session", "puzzles.Progress")
    ]
    before, reader = [model.objects.count() for model in counted], Client()
    for _, path in ROUTES:
        reader.get(address(world, path))
    assert [model.objects.count() for model in counted] == before
