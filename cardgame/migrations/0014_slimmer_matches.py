from django.db import migrations, models

MOVED_OUT = (
    *("is_helped", "advice"),
    *("retry_of", "retried_at"),
    *("review", "reviewed", "review_due", "review_worked_at"),
)


class Migration(migrations.Migration):
    dependencies = [("cardgame", "0013_fill_coaching_tables")]
    operations = [
        *(migrations.RemoveField("match", name) for name in MOVED_OUT),
        *(
            migrations.AlterField(
                name,
                "match",
                models.OneToOneField(
                    "cardgame.match", models.CASCADE, primary_key=True, serialize=False
                ),
            )
            for name in ("advice", "review", "retry")
        ),
    ]
