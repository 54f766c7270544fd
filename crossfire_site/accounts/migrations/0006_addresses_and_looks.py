from django.db import migrations, models

from crossfire_site.accounts import names


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_unique_name_keys")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="look_key",
            field=names.NameKeyField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="pending_email",
            field=models.EmailField(blank=True, editable=False, max_length=254),
        ),
    ]
