from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import puzzles.kinds


def name_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("puzzles", "Challenge").objects.using(schema_editor.connection.alias)
    rows.update(kind="fresh")
    rows.filter(day__isnull=False).update(kind="daily")
    rows.filter(number__lte=1000).update(kind="built_in")
    rows.filter(number__range=(901, 999)).update(kind="lesson")
    rows.filter(number__gt=1000).update(kind="authored")
    rows.filter(edition_of__isnull=False).update(kind="edition")


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_french_and_retries")]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="kind",
            field=puzzles.kinds.KindField(
                choices=[
                    ("lesson", "Lesson"),
                    ("built_in", "Built In"),
                    ("authored", "Authored"),
                    ("daily", "Daily"),
                    ("fresh", "Fresh"),
                    ("edition", "Edition"),
                ],
                default="",
                editable=False,
                max_length=16,
            ),
            preserve_default=False,
        ),
        migrations.RunPython(name_kinds, migrations.RunPython.noop),
    ]
