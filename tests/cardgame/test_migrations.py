"""What a release stored of advice, reviews, retries and the lab outlives the move to new tables."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.postgres import private_postgres
from tests.releases import checkout
from tests.support import TOP, own_site

pytestmark = pytest.mark.once

STORE = """
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from cardgame.models import Deck, Match
from cardgame.services.matches import create_match
from crossfire_site.accounts.models import Player, User

matches = [create_match(host=Player.objects.create(), bot="cadet") for _ in range(5)]
note = {"at": 0, "steps": ["draw"], "gain": 0.25}
columns = [
    {},
    {"is_helped": True, "advice": ["move c1 c2", "end"], "number": 7},
    {"is_helped": True, "retry_of": matches[0], "retried_at": 0},
    {"retried_at": 4, "reviewed": 0, "review_due": True},
    {"reviewed": 9, "review": [note], "review_worked_at": "2026-03-04 12:00Z"},
]
for match, values in zip(matches, columns):
    Match.objects.filter(pk=match.pk).update(**values)

deck = Deck.objects.get()
deck.trials.create(pk=7, rules=deck.rules, cards=deck.cards, level="cadet", games=10)
user = User.objects.create_user("Robin", is_staff=True)
user.groups.add(Group.objects.get(name="Authors"))
user.user_permissions.add(Permission.objects.get(codename="view_trial"))
LogEntry.objects.log_actions(user.pk, deck.trials.all(), 1, "Started.")
"""

READ = """
import json
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from cardgame.models import Advice, Deck, Retry, Review
from crossfire_site.accounts.models import User

user, client = User.objects.get(username="Robin"), Client(HTTP_HOST="localhost")
client.force_login(user)
ours = Permission.objects.filter(content_type__app_label="cardgame")
found = {
    **{one.__name__: sorted(one.objects.values_list()) for one in (Advice, Retry, Review)},
    "own": [*user.get_user_permissions()],
    "as author": sorted(name for name in user.get_group_permissions() if "labrun" in name),
    "stale": ours.filter(codename__endswith="trial").count(),
    "history": str(LogEntry.objects.get().get_edited_object()),
    "lab": client.get(f"/admin/cardgame/deck/{Deck.objects.get().pk}/lab/7/").status_code,
}
print(json.dumps(found, default=str))
"""

NOTE = {"at": 0, "steps": ["draw"], "gain": 0.25}
KEPT = {
    "Advice": [[2, 7, ["move c1 c2", "end"]], [3, 0, []]],
    "Retry": [[3, 1, 0], [4, None, 4]],
    "Review": [
        [4, [], None, 0, True, None],
        [5, [NOTE], None, 9, False, "2026-03-04 12:00:00+00:00"],
    ],
    "own": ["cardgame.view_labrun"],
    "as author": [f"cardgame.{verb}_labrun" for verb in ("add", "change", "delete", "view")],
    "stale": 0,
    "history": "lab run 7",
    "lab": 200,
}


def run(top, env, *args):
    command = [sys.executable, top / "manage.py", *args]
    done = subprocess.run(command, cwd=top, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def read(env):
    return json.loads(run(TOP, env, "shell", "--no-imports", "-c", READ))


@pytest.mark.parametrize(
    "way", ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.postgres), "backup"]
)
def test_an_upgrade_loses_nothing(way, tmp_path):
    with ExitStack() as stack:
        env, release = own_site(tmp_path / "site"), checkout("78dcb04")
        if way == "PostgreSQL":
            env["DATABASE_URL"] = stack.enter_context(private_postgres(is_durable=False)).url
        run(release, env, "migrate")
        run(release, env, "load_builtins")
        run(release, env, "shell", "-c", STORE)
        if way == "backup":
            run(release, env, "backup", tmp_path / "backup.gz")
            run(TOP, env := own_site(tmp_path / "another"), "restore", tmp_path / "backup.gz")
        else:
            run(TOP, env, "migrate", "--no-copy")
        assert read(env) == KEPT
