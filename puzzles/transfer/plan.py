"""What importing a challenge file would do. It is worked out in memory, and writes nothing."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.core.digests import digest
from crossfire_site.core.imports import Change, Effect, Rejected, Report, in_field, on_line

from ..engine import notation, tiles
from ..engine.symmetry import all_turns
from ..kinds import FIRST_AUTHORED_NUMBER
from ..models import Challenge, DeletedNumber, Entry, TileSet
from ..selectors.challenges import numbered
from ..selectors.dailies import is_daily_settled
from .files import LABELS, ChallengeFile, Item

KEPT_NUMBERS = range(FIRST_AUTHORED_NUMBER, 900_000_000)
"""A higher one would leave too few for the challenges that come after it."""

Positions = dict[str, int]
"""A challenge's place in each of its collections, by their titles."""


@dataclass
class Planned:
    """What one line of the file comes to."""

    line: int
    row: Challenge  # as it will be
    positions: Positions
    stored: Challenge | None  # as it is
    stored_positions: Positions

    @property
    def stored_day(self) -> date | None:
        return self.stored.daily_on if self.stored else None

    def change(self) -> Change:
        if not self.stored:
            return Change(Effect.ADDED, self.row, "", digest({}))
        before = _facts(self.stored, self.stored_positions)
        after = _facts(self.row, self.positions)
        detail = "; ".join(
            f"{name}: {before[name] or '–'} → {after[name] or '–'}"
            for name in before
            if before[name] != after[name]
        )
        return Change(Effect.CHANGED if detail else Effect.SAME, self.row, detail, digest(before))


@dataclass
class Plan:
    report: Report = field(default_factory=Report)
    tilesets: list[TileSet] = field(default_factory=list)  # the new ones
    challenges: list[Planned] = field(default_factory=list)  # the new and the changed


def plan_import(found: ChallengeFile, publish: bool, may_replace: bool) -> Plan:
    planner = _Planner(publish, may_replace)
    for tileset in found.tilesets:
        planner.add_tileset(tileset)
    for item in sorted(found.items, key=planner.order):
        planner.add_challenge(item)
    return planner.finish()


def _facts(row: Challenge, positions: Positions) -> dict[str, str]:
    shelves = ", ".join(f"{title} ({place})" for title, place in sorted(positions.items()))
    labels = {name: str(getattr(row, name) or "") for name in LABELS if name != "collections"}
    return {"board": row.fingerprint[:8], "collections": shelves, **labels}


class _Planner:
    def __init__(self, publish: bool, may_replace: bool) -> None:
        self.publish, self.may_replace = publish, may_replace
        self.plan = Plan()
        self.faults: list[str] = []
        self.tilesets = {row.name: row for row in TileSet.objects.all()}
        self.by_number = {row.number or 0: row for row in numbered()}
        self.deleted = dict(DeletedNumber.objects.values_list("number", "fingerprint"))
        self.highest = max([FIRST_AUTHORED_NUMBER - 1, *self.by_number, *self.deleted])
        self.by_content: dict[str, list[Challenge]] = defaultdict(list)
        for row in self.by_number.values():
            self.by_content[row.fingerprint].append(row)
        self.dailies = {row.day: row for row in Challenge.objects.filter(day__isnull=False)}
        self.daily_by_content = {row.fingerprint: row for row in self.dailies.values()}
        self.positions: dict[int, Positions] = defaultdict(dict)
        self.last_position: Positions = defaultdict(int)
        entries = Entry.objects.values_list("challenge", "collection__title", "position")
        for pk, title, position in entries:
            self._place(self.positions[pk], title, position)
        self.planned: dict[int | None, Planned] = {}  # by number
        self.named: set[int | None] = set()  # the numbers that a line has asked for, and got

    def order(self, item: Item) -> int:
        """Those that keep their numbers go first, so that no other takes one."""
        number = item.labels.get("number", 0)
        if row := self.by_number.get(number):
            return 0 if self.may_replace or row.fingerprint == item.row.fingerprint else 2
        return 1 if self._is_free(item) else 2

    def _is_free(self, item: Item) -> bool:
        """Whether a new challenge may have the number that its line asks for."""
        number, board = item.labels.get("number", 0), item.row.fingerprint
        is_held = number in self.by_number or self.deleted.get(number, board) != board
        return number in KEPT_NUMBERS and not is_held

    def add_tileset(self, tileset: tiles.TileSet) -> None:
        """One on a line of its own gets the name that it asks for, if that is free."""
        alike = self._alike(tileset)
        if alike and tileset.name in self.tilesets:
            self.plan.report.changes.append(Change(Effect.SAME, alike))
        else:
            self._new_tileset(tileset)

    def _alike(self, tileset: tiles.TileSet) -> TileSet | None:
        alike = (row for row in self.tilesets.values() if row.tiles == tileset)
        return min(alike, key=lambda row: row.name != tileset.name, default=None)

    def _new_tileset(self, tileset: tiles.TileSet) -> TileSet:
        names = (f"{tileset.name[:44]}-{n}" if n > 1 else tileset.name for n in count(1))
        name = next(name for name in names if name not in self.tilesets)
        if name != tileset.name:
            text = _("Another tile set is called %(taken)s, so this one is called %(name)s.")
            self.plan.report.notices.append(text % {"taken": tileset.name, "name": name})
        definition = notation.write_tileset(replace(tileset, name=name))
        row = self.tilesets[name] = TileSet(name=name, definition=definition)
        self.plan.tilesets.append(row)
        self.plan.report.changes.append(Change(Effect.ADDED, row))
        return row

    def add_challenge(self, item: Item) -> None:
        stored = self._match(item)
        if stored and stored.number in self.planned:
            earlier = {"line": self.planned[stored.number].line}
            if stored.fingerprint != item.row.fingerprint:
                self.faults.append(
                    on_line(item.line, _("number: line %(line)s has it too") % earlier)
                )
            self._say(item.line, _("it repeats line %(line)s, and is left out") % earlier)
            return
        row = self._merged(item, stored)
        stored_positions = self.positions[stored.pk] if stored else {}
        positions = dict(stored_positions)
        for entry in item.labels.get("collections", ()):
            title = entry["title"]
            usual = positions.get(title, self.last_position[title] + 1)
            self._place(positions, title, entry.get("position", usual))
        if (number := item.labels.get("number")) == row.number:
            self.named.add(number)
        elif number:
            text = _("it is number %(number)s here, not %(given)s")
            if number in self.by_number and not stored:
                text += _(", which is taken. To overwrite that one, import with “replace”.")
            elif number in self.deleted and not stored:
                text += _(", which a deleted challenge had.")
            self._say(item.line, text % {"number": row.number, "given": number})
        if stored:
            self.by_content[stored.fingerprint].remove(stored)
        self.by_content[row.fingerprint].append(row)
        self.by_number[row.number or 0] = row
        self.planned[row.number] = Planned(item.line, row, positions, stored, stored_positions)

    def _say(self, line: int, text: str) -> None:
        self.plan.report.notices.append(on_line(line, text))

    def _place(self, positions: Positions, title: str, position: int) -> None:
        positions[title] = position
        self.last_position[title] = max(self.last_position[title], position)

    def _match(self, item: Item) -> Challenge | None:
        number = item.labels.get("number", 0)
        holder = self.by_number.get(number)
        if holder and (self.may_replace or holder.fingerprint == item.row.fingerprint):
            return holder
        twins = self.by_content[item.row.fingerprint]
        if self._is_free(item):
            twins = [row for row in twins if row.number not in self.named]
        return min(twins, key=lambda row: row.number or 0, default=None)

    def _merged(self, item: Item, stored: Challenge | None) -> Challenge:
        """The file's content and labels, with the stored labels that the file leaves out."""
        row, labels = copy(item.row), item.labels
        if stored and stored.fingerprint == row.fingerprint:
            row.tileset = stored.tileset
            if "level" not in labels:
                row.level, row.graded = stored.level, stored.graded
        else:
            row.tileset = self._alike(row.puzzle.tileset) or self._new_tileset(row.puzzle.tileset)
        if stored:
            for name in ("pk", "number", "shipped", "title", "status", "publish_on", "daily_on"):
                setattr(row, name, getattr(stored, name))
        else:
            row.number = self._take_number(item)
            if twin := self._twin_of(row):
                self._say(item.line, _("it repeats %(twin)s, perhaps turned") % {"twin": twin})
        if self.publish and row.status == Challenge.Status.DRAFT:
            row.status = Challenge.Status.PUBLISHED
        for name in labels.keys() & {"title", "status", "publish_on", "daily_on"}:
            setattr(row, name, labels[name])
        if not row.solution and row.status == Challenge.Status.PUBLISHED:
            row.status = Challenge.Status.DRAFT
        return row

    def _take_number(self, item: Item) -> int:
        number: int = item.labels["number"] if self._is_free(item) else self.highest + 1
        self.highest = max(self.highest, number)
        return number

    def _twin_of(self, row: Challenge) -> Challenge | None:
        keys = [notation.fingerprint(turned) for turned in all_turns(row.puzzle)]
        twins = [twin for key in keys for twin in self.by_content[key]]
        twins += [self.daily_by_content[key] for key in keys if key in self.daily_by_content]
        return twins[0] if twins else None

    def finish(self) -> Plan:
        self._share_out_days()
        if self.faults:
            raise Rejected(*self.faults)
        for planned in self.planned.values():
            change = planned.change()
            self.plan.report.changes.append(change)
            if change.effect is not Effect.SAME:
                self.plan.challenges.append(planned)
        return self.plan

    def _share_out_days(self) -> None:
        """A challenge comes in without a day that is taken. One that the file frees is not."""
        moves: dict[date, Planned] = {}
        for planned in self.planned.values():
            day = planned.row.daily_on
            if not day or day == planned.stored_day:
                continue
            planned.row.daily_on = planned.stored_day  # until the move is granted
            if day not in moves:
                moves[day] = planned
            elif day < timezone.localdate():
                self._say(planned.line, in_field("daily_on", self._obstacle(day, moves[day].row)))
            else:  # the file contradicts itself, and only its author can say which is meant
                text = _("line %(line)s has it too") % {"line": moves[day].line}
                self.faults.append(on_line(planned.line, in_field("daily_on", text)))
        moving = {planned.row.number for planned in moves.values()}
        holders = {row.daily_on: row for row in self.by_number.values() if row.number not in moving}
        # One that is refused keeps its old day, which another may have hoped for.
        waiting: list[date | None] = list(reversed(moves))
        while waiting:
            day = waiting.pop()
            if day in moves and (cause := self._obstacle(day, holders.get(day))):
                refused = moves.pop(day)
                self._say(refused.line, in_field("daily_on", cause))
                holders[refused.stored_day] = refused.row
                waiting.append(refused.stored_day)
        for day, planned in moves.items():
            planned.row.daily_on = day

    def _obstacle(self, day: date, holder: Challenge | None) -> str:
        """A past day is given if nothing holds it, so that an export comes back whole."""
        values = {"day": day.isoformat(), "challenge": holder}
        if holder:
            text = _("%(day)s is taken by %(challenge)s, so the day is left out")
            return text % values
        if day in self.dailies and (day < timezone.localdate() or is_daily_settled(day)):
            return _("%(day)s has had its daily already, so the day is left out") % values
        return ""
