from typing import Any

from django.db import migrations
from django.db.models import Max


def remember(apps: Any, schema_editor: Any) -> None:
    LastNumber = apps.get_model("workshop", "LastNumber")
    held = apps.get_model("workshop", "OwnChallenge").objects.exclude(box=None)
    highest = held.order_by().values_list("box", "set_key").annotate(Max("number"))
    LastNumber.objects.bulk_create(
        (LastNumber(box_id=box, set_key=key, number=number) for box, key, number in highest),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("workshop", "0002_last_numbers")]

    operations = [migrations.RunPython(remember, migrations.RunPython.noop)]
