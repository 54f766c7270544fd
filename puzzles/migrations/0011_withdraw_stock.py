"""The stock was graded by another reasoning. Its links still work, and a start loads a new one."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def withdraw_stock(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("puzzles", "Challenge").objects.using(schema_editor.connection.alias)
    rows.filter(in_stock=True).update(in_stock=False)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0010_old_times")]

    operations = [migrations.RunPython(withdraw_stock, migrations.RunPython.noop)]
