"""Storing what a challenge file holds. A challenge is known by its content, so none is doubled."""

from django.db import transaction

from crossfire_site.core.imports import Report

from ..engine import tiles
from ..models import Challenge, Collection, DeletedNumber, Entry, TileSet
from ..transfer.files import ChallengeFile
from ..transfer.plan import Plan, plan_import
from .catalogue import store_all, take_turn


def stored_tilesets() -> dict[str, tiles.TileSet]:
    return {row.name: row.tiles for row in TileSet.objects.all()}


def import_file(
    *, found: ChallengeFile, publish: bool, replace: bool, is_rehearsal: bool, previewed: str = ""
) -> Report:
    """`publish` is for sound ones that give no status, and `replace` for numbers that are taken.

    With the stamp of a preview as `previewed`, it stores nothing unless its report has that stamp.
    """
    while True:  # players wait for the lock, so the plan is made without it, and again if overtaken
        before = _catalogue_state()
        plan = plan_import(found, publish, replace)
        if is_rehearsal or previewed not in ("", plan.report.stamp):
            return plan.report
        with transaction.atomic():
            take_turn()
            if _catalogue_state() == before:
                _store(plan)
                return plan.report


def _catalogue_state() -> list[list[object]]:
    """All that a plan depends on."""
    labels = "number", "day", "fingerprint", "title", "level", "status", "publish_on", "daily_on"
    tables = (
        Challenge.objects.filter(code=None).values_list("pk", *labels),
        DeletedNumber.objects.values_list("number", "fingerprint"),
        Entry.objects.values_list("challenge", "collection__title", "position"),
        TileSet.objects.values_list("pk", "name", "definition"),
    )
    return [list(rows.order_by("pk")) for rows in tables]


def _store(plan: Plan) -> None:
    for tileset in plan.tilesets:
        tileset.save()
    store_all(changes=[(planned.stored, planned.row) for planned in plan.challenges])
    titles = {title for planned in plan.challenges for title in planned.positions}
    collections = {row.title: row for row in Collection.objects.all()}
    for title in sorted(titles - collections.keys()):
        collections[title] = Collection.objects.create(title=title)
    entries = [
        Entry(collection=collections[title], challenge=planned.row, position=position)
        for planned in plan.challenges
        for title, position in planned.positions.items()
    ]
    Entry.objects.bulk_create(
        entries,
        update_conflicts=True,
        unique_fields=["collection", "challenge"],
        update_fields=["position"],
    )
