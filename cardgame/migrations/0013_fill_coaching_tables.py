from typing import Any

from django.db import migrations
from django.db.models import Q


def move_out(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("cardgame", "Match").objects

    def copy(name: str, having: Q, **columns: str) -> None:
        model = apps.get_model("cardgame", name)
        rows = matches.filter(having).values_list("pk", *columns.values())
        made = [model(pk=pk, **dict(zip(columns, row, strict=True))) for pk, *row in rows]
        model.objects.bulk_create(made, batch_size=100)

    copy("Advice", Q(is_helped=True), at="number", steps="advice")
    copy("Retry", Q(retried_at__isnull=False), original_id="retry_of", at="retried_at")
    copy(
        "Review",
        Q(reviewed__isnull=False),
        notes="review",
        steps_done="reviewed",
        is_due="review_due",
        worked_at="review_worked_at",
    )


def move_back(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("cardgame", name).objects.all()

    for advice in rows("Advice"):
        match = rows("Match").filter(pk=advice.pk)
        match.update(is_helped=True)
        match.filter(number=advice.at).update(advice=advice.steps)
    for retry in rows("Retry"):
        rows("Match").filter(pk=retry.pk).update(retry_of=retry.original_id, retried_at=retry.at)
    for review in rows("Review"):
        rows("Match").filter(pk=review.pk).update(
            review=review.notes,
            reviewed=review.steps_done,
            review_due=review.is_due,
            review_worked_at=review.worked_at,
        )


class Migration(migrations.Migration):
    dependencies = [("cardgame", "0012_coaching_tables")]
    operations = [migrations.RunPython(move_out, move_back)]
