from functools import partial
from typing import Any

from django.db import migrations, models


def rename_permissions(old: str, new: str, apps: Any, schema_editor: Any) -> None:
    """Django renames a model's content type, but not the permissions that people hold."""
    ours = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="cardgame")
    for action in ("add", "change", "delete", "view"):
        found = ours.filter(codename=f"{action}_{old.replace(' ', '')}")
        found.update(codename=f"{action}_{new.replace(' ', '')}", name=f"Can {action} {new}")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("cardgame", "0014_slimmer_matches"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        migrations.RenameModel("Trial", "LabRun"),
        migrations.AlterField(
            "labrun",
            "deck",
            models.ForeignKey("cardgame.deck", models.CASCADE, related_name="lab_runs"),
        ),
        migrations.RunPython(
            partial(rename_permissions, "trial", "lab run"),
            partial(rename_permissions, "lab run", "trial"),
        ),
    ]
