from typing import Any

from django.db import migrations
from django.utils import timezone


def move_pulse(apps: Any, schema_editor: Any) -> None:
    """A site that never had a pulse is taken to have been down since its last new player."""
    pulse = apps.get_model("cardgame", "Pulse").objects.first()
    newest = apps.get_model("accounts", "Player").objects.order_by("created_at").last()
    if pulse:
        apps.get_model("hosting", "Heartbeat").objects.create(part="web", at=pulse.at)
    elif newest:
        downtimes = apps.get_model("hosting", "Downtime").objects
        downtimes.create(since=newest.created_at, until=timezone.now())


def move_mail(apps: Any, schema_editor: Any) -> None:
    owed = set(apps.get_model("cardgame", "PendingMail").objects.values_list("match", "seat"))
    unqueued = apps.get_model("cardgame", "Match").objects.filter(mail_due=True)
    owed.update((pk, seat) for pk in unqueued.values_list("pk", flat=True) for seat in (0, 1))
    queue, now = apps.get_model("hosting", "QueuedMail").objects, timezone.now()
    for facts in sorted(owed):
        queue.create(kind="turn", facts=list(facts), queued_at=now, due_at=now)


class Migration(migrations.Migration):
    dependencies = [
        ("cardgame", "0010_awaited_players"),
        ("hosting", "0002_heartbeats_and_mail"),
    ]

    operations = [
        migrations.RunPython(move_pulse, migrations.RunPython.noop),
        migrations.RunPython(move_mail, migrations.RunPython.noop),
        migrations.DeleteModel(name="Pulse"),
        migrations.DeleteModel(name="PendingMail"),
        migrations.RemoveField(model_name="match", name="mail_due"),
    ]
