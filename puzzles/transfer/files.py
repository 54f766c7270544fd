"""The challenge file: its labels, its canonical form, and reading it whole with every fault."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from time import monotonic
from typing import Any

from django.utils.translation import gettext as _

from crossfire_site.core.dates import possible_dates
from crossfire_site.core.imports import (
    MAX_FAULTS,
    Rejected,
    check_size,
    in_field,
    is_plain_text,
    lines_of,
    on_line,
)
from crossfire_site.core.jsonlines import read_documents
from crossfire_site.hosting.body_limits import LARGEST_FILE

from .. import builtin
from ..engine import notation, tiles
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level
from ..engine.errors import InvalidInput, quoted
from ..models import Challenge, TileSet
from ..selectors.reasoning import fill, set_level

MAX_BYTES = LARGEST_FILE
MAX_OBJECTS = 10_000
MAX_NUMBER = 999_999_999
MAX_TITLE_LENGTH = 80
CONTENT = "tileset", "mode", "islands", "clues"
EMPTY = None, ""
"""A label with such a value is left out. Only a title can be cleared, by empty text."""


@dataclass
class Item:
    line: int
    row: Challenge  # filled, and not saved
    labels: dict[str, Any]  # those that the file gives


@dataclass
class ChallengeFile:
    tilesets: list[tiles.TileSet] = field(default_factory=list)  # those on lines of their own
    items: list[Item] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def canonical(self) -> str:
        return write_lines(self.tilesets, ((item.labels, item.row.puzzle) for item in self.items))


def write_lines(
    tilesets: Iterable[tiles.TileSet], labelled: Iterable[tuple[dict[str, Any], Puzzle]]
) -> str:
    challenges = (
        labels | notation.write_challenge(puzzle, builtin.tilesets()) for labels, puzzle in labelled
    )
    values = [*map(notation.write_tileset, tilesets), *challenges]
    return "".join(json.dumps(value, ensure_ascii=False, default=str) + "\n" for value in values)


def _whole(value: Any) -> int:
    if type(value) is not int or not 0 < value <= MAX_NUMBER:
        raise InvalidInput(
            "%(value)s is not a whole number from 1 to %(most)s",
            value=quoted(value),
            most=MAX_NUMBER,
        )
    return value


def _text(value: Any) -> str:
    if type(value) is int:  # a title like 1984, which a spreadsheet takes for a number
        value = str(value)
    if not isinstance(value, str) or not is_plain_text(value):
        raise InvalidInput("it must be text on one line")
    if len(value) > MAX_TITLE_LENGTH:
        raise InvalidInput("it is over %(most)s characters long", most=MAX_TITLE_LENGTH)
    return value


def _one_of(choices: Iterable[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if (word := str(value).lower()) not in tuple(choices):
            raise InvalidInput(
                "%(value)s is not one of %(choices)s",
                value=quoted(value),
                choices=", ".join(choices),
            )
        return word

    return read


def _day(value: Any) -> date:
    days = possible_dates(str(value)) if isinstance(value, str | int) else []
    if not days:
        raise InvalidInput("%(value)s is not a date written like 2027-03-31", value=quoted(value))
    if len(days) > 1:
        raise InvalidInput(
            "%(value)s is ambiguous: it could be %(one)s or %(other)s. Write the one that you mean",
            value=quoted(value),
            one=days[0].isoformat(),
            other=days[1].isoformat(),
        )
    return days[0]


def _collections(value: Any) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
        raise InvalidInput('it must be a list like [{"title": "Reefs", "position": 1}]')
    if not all(one.get("title") for one in value):
        raise InvalidInput("a collection has no title")
    return [
        {"title": _text(one["title"])}
        | ({} if one.get("position") in EMPTY else {"position": _whole(one["position"])})
        for one in value
    ]


LABELS: dict[str, Callable[[Any], Any]] = {
    "number": _whole,
    "title": _text,
    "level": _one_of(Level),
    "status": _one_of(Challenge.Status.values),
    "publish_on": _day,
    "daily_on": _day,
    "collections": _collections,
}


def read_file(content: bytes, known: Mapping[str, tiles.TileSet], seconds: float) -> ChallengeFile:
    """`known` are the tile sets that it may name. Solving it may take this long."""
    check_size(content, MAX_BYTES)
    reader = _Reader({**known, **builtin.tilesets()})
    documents = []
    for document in read_documents(lines_of(content)):
        documents.append(document)
        if len(documents) > MAX_OBJECTS:
            raise Rejected(_("The file holds more than %(most)s objects.") % {"most": MAX_OBJECTS})
    if not documents:
        raise Rejected(_("The file is empty."))
    deadline = monotonic() + seconds
    for line, value, error in sorted(documents, key=lambda one: not _is_tileset(one.value)):
        if monotonic() > deadline:
            raise Rejected(_("Solving the file takes too long here. Split it, or use the command."))
        if len(reader.faults) <= MAX_FAULTS:
            reader.read(line, value, error)
    if reader.faults:
        raise Rejected(*(on_line(*fault) for fault in sorted(reader.faults, key=lambda f: f[0])))
    return reader.found


def _is_tileset(value: Any) -> bool:
    return isinstance(value, dict) and "tiles" in value and "tileset" not in value


class _Reader:
    def __init__(self, known: dict[str, tiles.TileSet]) -> None:
        self.known = known
        self.found = ChallengeFile()
        self.ignored: set[str] = set()
        self.faults: list[tuple[int, str]] = []

    @contextmanager
    def _noting(self, line: int, name: str = "") -> Iterator[None]:
        try:
            yield
        except InvalidInput as error:
            cause = error.worded(_)
            self.faults.append((line, in_field(name, cause) if name else cause))

    def read(self, line: int, value: Any, error: str) -> None:
        if error or not isinstance(value, dict):
            text = error or _("expected an object, not %(value)s") % {"value": quoted(value)}
            self.faults.append((line, text))
        elif _is_tileset(value):
            with self._noting(line, "tileset"):
                self.found.tilesets.append(tileset := _storable(notation.read_tileset(value)))
                self.known[tileset.name] = tileset
        else:
            self._challenge(line, value)

    def _challenge(self, line: int, data: dict[str, Any]) -> None:
        before, labels = len(self.faults), {}
        for name, read in LABELS.items():
            with self._noting(line, name):
                if data.get(name) not in EMPTY or (name == "title" and data.get(name) == ""):
                    labels[name] = read(data[name])
        for name in sorted(data.keys() - {*LABELS, *CONTENT, *self.ignored}):
            self.ignored.add(name)
            self.found.notices.append(
                on_line(line, _("%(key)s is ignored") % {"key": quoted(name)})
            )
        if (puzzle := self._puzzle(line, data)) is None:
            return
        fill(row := Challenge(), puzzle)
        if not row.solution:
            if labels.get("status") == Challenge.Status.PUBLISHED:
                self.faults.append(
                    (line, _("status: to be published it needs exactly one solution"))
                )
            text = _("it does not have exactly one solution, so it cannot be published")
            self.found.notices.append(on_line(line, text))
        if len(self.faults) == before:
            set_level(row, labels.get("level", ""))
            self.found.items.append(Item(line, row, labels))

    def _puzzle(self, line: int, data: dict[str, Any]) -> Puzzle | None:
        """Each field is read by itself, so that one fault does not hide another."""
        before, tileset = len(self.faults), None
        self.faults += [
            (line, in_field(name, _("it is missing")))
            for name in ("tileset", "mode")
            if name not in data
        ]
        with self._noting(line):
            if "tileset" in data:
                tileset = _storable(notation.read_tileset_or_name(data["tileset"], self.known))
        with self._noting(line):
            notation.read_mode(data.get("mode", "peace"))
        listed, so_far = data.get("islands"), len(self.faults)
        for index, island in enumerate(listed if isinstance(listed, list) else ()):
            if isinstance(island, dict):
                self._island(line, f"islands[{index}]", island, tileset)
        with self._noting(line) if len(self.faults) == so_far else suppress(InvalidInput):
            islands = notation.read_placement(data.get("islands", []), "islands", tileset)
            with self._noting(line, "islands"):
                if tileset and len(self.faults) == so_far:
                    Puzzle(tileset, notation.read_mode("peace"), islands)
        with self._noting(line):
            for cell, side in notation.read_clues(data.get("clues")):
                if tileset and not tileset.holds(cell):
                    cause = _("%(cell)s is off the board") % {"cell": cell.name}
                    self.faults.append((line, in_field("clues", in_field(side, cause))))
        if tileset is None or len(self.faults) > before:
            return None
        return notation.read_challenge(data | {"tileset": ""}, {"": tileset})

    def _island(
        self, line: int, where: str, data: dict[str, Any], tileset: tiles.TileSet | None
    ) -> None:
        plain = {"tile": "", "at": "a1", "turn": 0}
        for key in plain:
            with self._noting(line, in_field(where, key)):
                if key not in data:
                    raise InvalidInput("it is missing")
                laid = notation.read_laid(plain | {key: data[key]})
                if (
                    tileset
                    and key == "tile"
                    and laid.tile.lower() not in {one.id.lower() for one in tileset.islands}
                ):
                    raise InvalidInput(
                        "%(tile)s is not an island of this tile set", tile=quoted(laid.tile)
                    )
                if tileset and not tileset.holds(laid.at):
                    raise InvalidInput("%(cell)s is off the board", cell=laid.at.name)


def _storable(tileset: tiles.TileSet) -> tiles.TileSet:
    """With a name that can be part of an address."""
    if not all(is_plain_text(tile.id) and len(tile.id) <= 16 for tile in tileset.tiles):
        raise InvalidInput("tiles: an id must be text of at most 16 characters")
    name = re.sub(r"[^a-z0-9_]+", "-", tileset.name.lower()).strip("-")[:50]
    return tileset if name == tileset.name != "" else replace(tileset, name=name or "imported")


def labels_of(challenge: Challenge) -> dict[str, Any]:
    labels = {name: getattr(challenge, name) for name in LABELS if name != "collections"}
    entries = sorted(challenge.entries.all(), key=lambda entry: entry.collection.title)
    labels["collections"] = [{"title": e.collection.title, "position": e.position} for e in entries]
    return {name: value for name, value in labels.items() if value or name == "title"}


def write_file(challenges: Iterable[Challenge], tilesets: Iterable[TileSet] = ()) -> bytes:
    labelled = ((labels_of(challenge), challenge.puzzle) for challenge in challenges)
    return write_lines((row.tiles for row in tilesets), labelled).encode()
