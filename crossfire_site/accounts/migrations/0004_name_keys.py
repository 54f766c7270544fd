from collections import Counter
from typing import Any

from django.db import migrations, models

from crossfire_site.accounts import names


def fill_keys(apps: Any, schema_editor: Any) -> None:
    """Members whose names now clash are numbered, from the first to join."""
    users = apps.get_model("accounts", "User").objects
    seen: Counter[str] = Counter()
    for pk, username in list(users.order_by("pk").values_list("pk", "username")):
        key = names.name_key(username)
        users.filter(pk=pk).update(name_key=key, namesake=seen[key])
        seen[key] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_french_and_retries")]

    operations = [
        migrations.RemoveConstraint(model_name="user", name="username_unique_in_any_case"),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "A user with that username already exists."},
                help_text="Letters of any script, digits, spaces and ' @ . + - _",
                max_length=150,
                unique=True,
                validators=[names.validate_name],
                verbose_name="username",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=names.NameKeyField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="namesake",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
    ]
