"""Storing what a challenge file holds. A challenge is known by its content, so none is doubled."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.common.digests import digest
from crossfire_site.common.imports import (
    Change,
    Effect,
    Rejected,
    Report,
    all_or_nothing,
    in_field,
    on_line,
)

from ..engine import notation, tiles
from ..models import FIRST_AUTHORED_NUMBER, Challenge, Collection, TileSet
from ..selectors import numbered, twins_of
from .catalogue import add_to_collection, daily_fault, store, take_turn
from .exporting import labels_of
from .files import ChallengeFile, Item

KEPT_NUMBERS = range(FIRST_AUTHORED_NUMBER, 900_000_000)
"""A higher one would leave too few for the challenges that come after it."""


def stored_tilesets() -> dict[str, tiles.TileSet]:
    return {row.name: row.tiles for row in TileSet.objects.all()}


def import_file(
    *, found: ChallengeFile, publish: bool, replace: bool, is_rehearsal: bool
) -> Report:
    """`publish` is for sound ones that give no status, and `replace` for numbers that are taken."""
    with all_or_nothing(is_rehearsal):
        take_turn()
        importer = _Importer(publish, replace)
        for tileset in found.tilesets:
            importer.tileset(tileset, is_listed=True)
        for item in sorted(found.items, key=importer.order):
            importer.challenge(item)
        if importer.faults:
            raise Rejected(*importer.faults)
    return importer.report


def _facts(row: Challenge) -> dict[str, str]:
    labels = labels_of(row)
    shelves = (f"{one['title']} ({one['position']})" for one in labels.pop("collections", ()))
    facts = {"board": row.fingerprint[:8], "collections": ", ".join(shelves), **labels}
    return {name: str(value) for name, value in facts.items()}


class _Importer:
    def __init__(self, publish: bool, may_replace: bool) -> None:
        self.publish, self.may_replace = publish, may_replace
        self.report = Report()
        self.faults: list[str] = []
        self.tilesets = {row.name: row for row in TileSet.objects.all()}
        self.by_number = {row.number: row for row in numbered()}
        self.by_content: dict[str, list[Challenge]] = defaultdict(list)
        for row in self.by_number.values():
            self.by_content[row.fingerprint].append(row)
        self.lines: dict[int, int] = {}  # the line that each row has come from
        self.named: set[int] = set()  # the rows that a line has given their own number

    def order(self, item: Item) -> int:
        """Those that keep their numbers go first, so that no other takes one."""
        number = item.labels.get("number", 0)
        if row := self.by_number.get(number):
            return 0 if self.may_replace or row.fingerprint == item.row.fingerprint else 2
        return 1 if number in KEPT_NUMBERS else 2

    def tileset(self, tileset: tiles.TileSet, is_listed: bool = False) -> TileSet:
        alike = [row for row in self.tilesets.values() if row.tiles == tileset]
        if alike:
            row = min(alike, key=lambda row: row.name != tileset.name)
            if is_listed:
                self.report.changes.append(Change(Effect.SAME, row))
            return row
        names = (f"{tileset.name[:44]}-{n}" if n > 1 else tileset.name for n in count(1))
        name = next(name for name in names if name not in self.tilesets)
        if name != tileset.name:
            text = _("Another tile set is called %(taken)s, so this one is called %(name)s.")
            self.report.notices.append(text % {"taken": tileset.name, "name": name})
        definition = notation.write_tileset(replace(tileset, name=name))
        row = self.tilesets[name] = TileSet.objects.create(name=name, definition=definition)
        self.report.changes.append(Change(Effect.ADDED, row))
        return row

    def _say(self, item: Item, text: str, **values: object) -> None:
        self.report.notices.append(on_line(item.line, text % values))

    def _match(self, item: Item) -> Challenge | None:
        number = item.labels.get("number", 0)
        holder = self.by_number.get(number)
        if holder and (self.may_replace or holder.fingerprint == item.row.fingerprint):
            return holder
        is_own_number = not holder and number in KEPT_NUMBERS
        twins = self.by_content[item.row.fingerprint]
        return next((row for row in twins if not (is_own_number and row.pk in self.named)), None)

    def challenge(self, item: Item) -> None:
        stored = self._match(item)
        if stored and stored.pk in self.lines:
            if stored.fingerprint != item.row.fingerprint:
                text = _("number: line %(line)s has it too") % {"line": self.lines[stored.pk]}
                self.faults.append(on_line(item.line, text))
            self._say(
                item, _("it repeats line %(line)s, and is left out"), line=self.lines[stored.pk]
            )
            return
        before = _facts(stored) if stored else {}
        row = self._merged(item, stored)
        if not self._check_daily(item, row, stored):
            return
        store(challenge=row)
        for entry in item.labels.get("collections", ()):
            collection, _made = Collection.objects.get_or_create(title=entry["title"])
            add_to_collection(collection=collection, challenge=row)
            if "position" in entry:
                row.entries.filter(collection=collection).update(position=entry["position"])
        if (number := item.labels.get("number")) == row.number:
            self.named.add(row.pk)
        elif number:
            text = _("it is number %(number)s here, not %(given)s")
            if number in self.by_number and not stored:
                text += _(", which is taken. To overwrite that one, import with “replace”.")
            self._say(item, text, number=row.number, given=number)
        self.lines[row.pk], self.by_number[row.number] = item.line, row
        self.by_content[row.fingerprint].append(row)
        after = _facts(row) if stored else {}
        detail = "; ".join(
            f"{name}: {before.get(name) or '–'} → {after.get(name) or '–'}"
            for name in before | after
            if before.get(name) != after.get(name)
        )
        effect = Effect.CHANGED if detail else Effect.SAME if stored else Effect.ADDED
        self.report.changes.append(Change(effect, row, detail, digest(before)))

    def _merged(self, item: Item, stored: Challenge | None) -> Challenge:
        """The file's content and labels, with the stored labels that the file leaves out."""
        row, labels = item.row, item.labels
        row.tileset = self.tileset(row.puzzle.tileset)
        if stored:
            for name in ("pk", "number", "shipped", "title", "status", "publish_on", "daily_on"):
                setattr(row, name, getattr(stored, name))
            if stored.fingerprint != row.fingerprint:
                self.by_content[stored.fingerprint].remove(stored)
            else:
                row.tileset = stored.tileset
                if "level" not in labels:
                    row.level, row.graded = stored.level, stored.graded
        else:
            number = labels.get("number", 0)
            is_free = number in KEPT_NUMBERS and number not in self.by_number
            row.number = number if is_free else None
            if twin := twins_of(row.puzzle).first():
                self._say(item, _("it repeats %(twin)s, perhaps turned"), twin=twin)
        if self.publish and row.status == Challenge.Status.DRAFT:
            row.status = Challenge.Status.PUBLISHED
        for name in labels.keys() & {"title", "status", "publish_on", "daily_on"}:
            setattr(row, name, labels[name])
        if not row.solution and row.status == Challenge.Status.PUBLISHED:
            row.status = Challenge.Status.DRAFT
        return row

    def _check_daily(self, item: Item, row: Challenge, stored: Challenge | None) -> bool:
        """A past day is taken if nothing holds it, so that an export comes back whole."""
        day = row.daily_on
        if not day or day == (stored and stored.daily_on):
            return True
        rows = Challenge.objects
        if day < timezone.localdate():
            if rows.filter(day=day).exists() or rows.filter(daily_on=day).exists():
                self._say(item, _("daily_on: that day had another daily here, so it is left out"))
                row.daily_on = stored.daily_on if stored else None
        elif fault := daily_fault(row, day):
            self.faults.append(on_line(item.line, in_field("daily_on", fault)))
            return False
        return True
