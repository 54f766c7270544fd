from django.db import migrations, models


def match_key() -> "models.OneToOneField[models.Model]":
    # Until the match's own columns are gone, a way back from the match would hide one of them.
    return models.OneToOneField(
        "cardgame.match", models.CASCADE, primary_key=True, related_name="+", serialize=False
    )


class Migration(migrations.Migration):
    dependencies = [("cardgame", "0011_shared_pulse_and_mail")]
    operations = [
        migrations.CreateModel(
            name="Advice",
            fields=[
                ("match", match_key()),
                ("at", models.PositiveIntegerField()),
                ("steps", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("match", match_key()),
                ("notes", models.JSONField(default=list)),
                ("steps_done", models.PositiveIntegerField(default=0)),
                ("is_due", models.BooleanField(db_index=True, default=True)),
                ("worked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Retry",
            fields=[
                ("match", match_key()),
                (
                    "original",
                    models.ForeignKey(
                        "cardgame.match", models.SET_NULL, null=True, related_name="+"
                    ),
                ),
                ("at", models.PositiveIntegerField()),
            ],
        ),
    ]
