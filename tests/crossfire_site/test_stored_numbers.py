"""A site from before numbers were remembered gives none of its old ones again."""

from tests.support import manage

SCRIPT = """
from django.core.management import call_command
from crossfire_site.workshop.services.boxes import take_number
from puzzles.services.catalogue import copy_of, load_builtin_challenges, store

call_command("migrate", verbosity=0)
load_builtin_challenges()
author = User.objects.create_user("Robin")
titles = "", "Kept", "Reef", "", "Cove"
rows = [copy_of(Challenge.objects.get(number=1), title=title) for title in titles]
for row in rows:
    store(challenge=row)
box = Box.objects.create(player=Player.objects.create())
for number in (2, 7):
    box.challenges.create(set_key="classic", number=number, content={})
for row in rows[:1] + rows[2:]:
    LogEntry.objects.log_actions(author.pk, [row], action_flag=3)
    row.delete()

call_command("migrate", "workshop", "0001", verbosity=0)
call_command("migrate", "puzzles", "0012", verbosity=0)
call_command("migrate", verbosity=0)
store(challenge=(new := copy_of(Challenge.objects.get(number=9))))
deleted = sorted(DeletedNumber.objects.values_list("number", flat=True))
print(new.number, take_number(box, "classic"), *deleted)
"""


def test_an_upgrade_learns_the_numbers_from_the_boxes_and_the_studios_history(tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    done = manage("shell", "-v0", "-c", SCRIPT, env=env)
    assert done.stdout == b"1006 8 1001 1003 1004 1005\n", done.stderr
