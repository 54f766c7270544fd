"""Every stored best time ran from the first tile, shown or not."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def flag_old_times(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("puzzles", "Progress").objects.using(schema_editor.connection.alias)
    rows.exclude(best_time=None).update(is_time_old=True)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0009_marks_and_stopwatch")]

    operations = [migrations.RunPython(flag_old_times, migrations.RunPython.noop)]
