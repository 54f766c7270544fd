from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_exercises")]

    operations = [
        migrations.AddField("room", "time_zone", models.CharField(blank=True, max_length=64)),
        migrations.AddField("room", "picks_format", models.BooleanField(default=False)),
        migrations.AddField("place", "is_absent", models.BooleanField(default=False)),
        migrations.AddField("pairing", "is_walkover", models.BooleanField(default=False)),
    ]
