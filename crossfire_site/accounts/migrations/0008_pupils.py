from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_stored_looks")]

    operations = [
        migrations.AddField(
            "player", "class_key", models.CharField(blank=True, editable=False, max_length=16)
        ),
    ]
