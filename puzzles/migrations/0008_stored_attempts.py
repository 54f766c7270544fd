"""Each stored past becomes the attempts that add up to it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

AIDED = 1


def attempts_of(row: Any) -> Iterator[dict[str, Any]]:
    is_solved = bool(row.outcome)
    looked_afterwards = row.saw_solution and row.outcome > AIDED
    last_at = row.solved_at or row.updated_at
    if is_solved or row.hints or row.saw_solution:
        yield {
            "hints": row.hints,
            "saw_solution": row.saw_solution and not looked_afterwards,
            "outcome": row.outcome,
            # Nothing says which run set it, so it is kept even if the first had hints.
            "time": row.best_time,
            "solved_at": last_at if is_solved else None,
            "updated_at": last_at,
        }
    if looked_afterwards:
        yield {"saw_solution": True, "updated_at": max(last_at, row.updated_at)}


def add_attempts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    model = apps.get_model("puzzles", "Attempt")
    rows = apps.get_model("puzzles", "Progress").objects.using(alias)
    attempts = (
        model(player_id=row.player_id, fingerprint=row.fingerprint, **fields)
        for row in rows.defer("placement", "history").order_by("pk").iterator()
        for fields in attempts_of(row)
    )
    while batch := list(islice(attempts, 1000)):
        model.objects.using(alias).bulk_create(batch)


def remove_attempts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("puzzles", "Attempt").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0007_attempts")]

    operations = [migrations.RunPython(add_attempts, remove_attempts)]
