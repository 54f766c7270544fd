from typing import Any

from django.db import migrations, models
from django.db.models import Q

CAUSES = "chosen", "flag", "absent", "removed", "idle", "deserted", "paired"


def equipment(row: Any) -> Any:
    return sorted(row.cards, key=lambda card: card["id"]), row.rules | {"tie_break": None}


def mark_practice(apps: Any, schema_editor: Any) -> None:
    """Each rematch that has kept the cards of a lesson or an upload, and its own rematches."""
    matches = apps.get_model("cardgame", "Match").objects
    standard = apps.get_model("cardgame", "Deck").objects.filter(name="standard").first()
    firsts = matches.filter(Q(is_lesson=True) | Q(retry__isnull=False), deck_name="")
    for first in firsts.exclude(rematch=None) if standard else ():
        key = first.rematch_id if equipment(first) != equipment(standard) else None
        while key:
            matches.filter(pk=key).update(is_practice=True)
            key = matches.values_list("rematch", flat=True).get(pk=key)


class Migration(migrations.Migration):
    dependencies = [("cardgame", "0015_lab_runs")]
    operations = [
        migrations.AddField(
            "match",
            "abort_cause",
            models.CharField(
                blank=True, choices=[(cause, cause.title()) for cause in CAUSES], max_length=8
            ),
        ),
        migrations.AddField("match", "aborted_by", models.CharField(blank=True, max_length=5)),
        migrations.AddField("match", "is_practice", models.BooleanField(default=False)),
        migrations.AddField("match", "is_reminded", models.BooleanField(default=False)),
        migrations.AddIndex(
            "match", models.Index(fields=["south", "status", "offered"], name="unsettled_of_south")
        ),
        migrations.AddIndex(
            "match", models.Index(fields=["north", "status", "offered"], name="unsettled_of_north")
        ),
        migrations.RunPython(mark_practice, migrations.RunPython.noop),
    ]
