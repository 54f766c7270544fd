"""Only the studio's History tells of the challenges that were deleted before now."""

import re
from typing import Any

from django.db import migrations

DELETION = 3
FIRST_AUTHORED_NUMBER = 1001
UNTITLED = re.compile(r"(?:Challenge|Défi) ([0-9]{4,8})")


def remember(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("admin", "LogEntry").objects.filter(
        action_flag=DELETION, content_type__app_label="puzzles", content_type__model="challenge"
    )
    numbered = apps.get_model("puzzles", "Challenge").objects.exclude(number=None)
    held = dict(numbered.filter(number__gte=FIRST_AUTHORED_NUMBER).values_list("number", "pk"))
    highest = max(held, default=FIRST_AUTHORED_NUMBER - 1)

    named = {int(match[1]) for line in lines if (match := UNTITLED.fullmatch(line.object_repr))}
    # A title hides the number. But each that was made after the highest took the next one up.
    later = sum(int(line.object_id) > held.get(highest, 0) for line in lines)
    numbers = {*named, *range(highest + 1, highest + 1 + later)} - held.keys()

    DeletedNumber = apps.get_model("puzzles", "DeletedNumber")
    DeletedNumber.objects.bulk_create(
        (DeletedNumber(number=number) for number in sorted(numbers)), ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("puzzles", "0013_deleted_numbers"),
    ]

    operations = [migrations.RunPython(remember, migrations.RunPython.noop)]
