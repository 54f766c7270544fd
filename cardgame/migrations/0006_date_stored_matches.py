from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def date_matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """When each match last moved, and when it ended, as nearly as its rows can tell."""
    database = schema_editor.connection.alias
    matches = apps.get_model("cardgame", "Match").objects.using(database)
    steps = apps.get_model("cardgame", "PlayedStep").objects.filter(match=OuterRef("pk"))
    last_step = Subquery(steps.order_by("-number").values("played_at")[:1])

    has_free_seat = Q(south=None) | Q(north=None)
    withdrawn = Q(stop="aborted", number=0, kept_until=None) & has_free_seat
    started = matches.exclude(status="waiting").exclude(withdrawn)
    started.update(moved_at=Coalesce(last_step, "created_at"))
    # Taking the seat was the last change, and may have been days after the invitation.
    started.filter(status="playing", number=0).update(moved_at=F("updated_at"))

    over = matches.filter(status="over")
    over.update(ended_at=F("updated_at"))
    # A battle comes with the last step. Asking for a review moved `updated_at` on.
    dated_by_step = Q(stop="") | Q(reviewed__isnull=False)
    over.filter(dated_by_step).update(ended_at=Coalesce("moved_at", "created_at"))


class Migration(migrations.Migration):
    dependencies = [("cardgame", "0005_fair_matches")]

    operations = [migrations.RunPython(date_matches, migrations.RunPython.noop)]
