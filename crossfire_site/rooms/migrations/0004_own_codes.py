"""Everyone in a room gets a lasting code. One that the organiser had just given out stays good."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone

from crossfire_site.rooms.codes import new_own_code


def give_codes(apps: Any, schema_editor: Any) -> None:
    places = apps.get_model("rooms", "Place").objects
    for place in list(places.only("status", "return_code", "return_by")):
        if place.return_code and place.return_by > timezone.now():
            code = place.return_code
        else:
            code = "" if place.status == "removed" else new_own_code()
        places.filter(pk=place.pk).update(own_code=code)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_zones_and_absences")]

    operations = [
        migrations.AddField(
            "place",
            "own_code",
            models.CharField(blank=True, db_index=True, default=new_own_code, max_length=8),
        ),
        migrations.RunPython(give_codes),
        migrations.RemoveField("place", "return_code"),
        migrations.RemoveField("place", "return_by"),
    ]
