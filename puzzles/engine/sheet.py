"""A board as a solver has it: tiles, marks, and the start of a trial. Undo goes sheet by sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from .cells import Cell, Side
from .marks import Berth, CellMark, Content, Heading, Mark, Marks, Outline, Somewhere
from .notation import read_placement, write_placement
from .tiles import Laid


@dataclass(frozen=True)
class Sheet:
    placement: tuple[Laid, ...] = ()
    marks: Marks = field(default_factory=Marks)
    trial_start: "Sheet | None" = None

    def with_tiles(self, placement: Iterable[Laid]) -> "Sheet":
        return replace(self, placement=tuple(sorted(placement)))

    def with_marks(self, marks: Marks) -> "Sheet":
        return replace(self, marks=marks)

    def on_trial_from(self, start: "Sheet | None") -> "Sheet":
        return replace(self, trial_start=start)

    def before_trial(self) -> "Sheet":
        """What hints have proven meanwhile is true whatever was tried, so it stays."""
        if not self.trial_start:
            return self
        marks = self.trial_start.marks
        for fact in self.marks.proven:
            if fact not in marks.proven:
                marks = marks.with_proven(fact)
        return self.trial_start.with_marks(marks)


def write_sheet(sheet: Sheet) -> Any:
    """One with only tiles is written as a placement."""
    placement = write_placement(sheet.placement)
    if not sheet.marks.all and not sheet.trial_start:
        return placement
    start = write_sheet(sheet.trial_start) if sheet.trial_start else None
    return {"placement": placement, "marks": write_marks(sheet.marks), "trial_start": start}


def read_sheet(value: Any) -> Sheet:
    if isinstance(value, list):
        return Sheet(read_placement(value))
    start = None if value["trial_start"] is None else read_sheet(value["trial_start"])
    return Sheet(read_placement(value["placement"]), read_marks(value["marks"]), start)


def write_marks(marks: Marks) -> list[dict[str, Any]]:
    proven = [_write_mark(mark) | {"proven": True} for mark in marks.proven]
    return proven + [_write_mark(mark) for mark in marks.pencilled]


def read_marks(items: list[dict[str, Any]]) -> Marks:
    return Marks(
        pencilled=tuple(_read_mark(item) for item in items if not item.get("proven")),
        proven=tuple(_read_mark(item) for item in items if item.get("proven")),
    )


def _write_mark(mark: Mark) -> dict[str, Any]:
    if isinstance(mark, CellMark):
        heading = {"heading": mark.heading.value} if mark.heading else {}
        return {"at": mark.cell.name, "content": mark.content.value} | heading
    cells = [cell.name for cell in sorted(mark.cells)]
    if isinstance(mark, Somewhere):
        return {"side": mark.side.value, "among": cells}
    return {"tile": mark.tile if isinstance(mark, Outline) else None, "outline": cells}


def _read_mark(item: dict[str, Any]) -> Mark:
    if "at" in item:
        heading = Heading(item["heading"]) if "heading" in item else None
        return CellMark(Cell.parse(item["at"]), Content(item["content"]), heading)
    if "among" in item:
        return Somewhere(Side(item["side"]), frozenset(map(Cell.parse, item["among"])))
    cells = frozenset(map(Cell.parse, item["outline"]))
    return Outline(item["tile"], cells) if item["tile"] else Berth(cells)
