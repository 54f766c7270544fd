from typing import Any

from django.db import migrations

from crossfire_site.accounts import names


def fill_keys(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, username in list(users.values_list("pk", "username")):
        users.filter(pk=pk).update(look_key=names.look_key(username))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_addresses_and_looks")]

    operations = [migrations.RunPython(fill_keys, migrations.RunPython.noop)]
