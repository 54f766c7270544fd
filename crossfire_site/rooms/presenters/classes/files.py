"""A class as files: its report as CSV, and the whole of it as JSON."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import pgettext

from ...models import Classroom, Room
from ...selectors.classes import pupils_of
from ..spreadsheet import as_text, plain, spreadsheet
from ..tables import lines
from .report import Line, Report, Result


def report_csv(report: Report) -> str:
    return spreadsheet(
        [list(_headings(report)), *(list(_row(report, one)) for one in report.lines)]
    )


def _work_headings() -> list[str]:
    return [
        pgettext("CSV", "solved"),
        pgettext("CSV: how many", "opened"),
        pgettext("CSV", "boards"),
        pgettext("CSV", "hints"),
        pgettext("CSV", "solutions seen"),
        pgettext("CSV", "seconds"),
    ]


def _work_cells(result: Result) -> list[object]:
    counts = result.solved, result.opened, len(result.boards), result.hints, result.solutions_seen
    return [*counts, result.time]


def _headings(report: Report) -> Iterator[str]:
    yield pgettext("CSV", "name")
    yield from _work_headings()
    yield pgettext("CSV", "stuck")
    yield pgettext("CSV", "stuck on")
    for number, room in enumerate(report.rooms, 1):
        rounds = [pgettext("CSV", "points"), pgettext("CSV", "absences")]
        names = rounds if room.is_tournament else _work_headings()
        yield from (f"{number}. {room} {name}" for name in names)


def _row(report: Report, line: Line) -> Iterator[object]:
    yield as_text(line.pupil.name)
    yield from _work_cells(line.total)
    yield pgettext("CSV", "yes") if line.is_stuck else pgettext("CSV", "no")
    yield " / ".join(str(idea.name) for idea in line.stuck_on)
    for room, result in zip(report.rooms, line.results, strict=True):
        cells = result or Result()
        filled = [plain(cells.score), cells.absences] if room.is_tournament else _work_cells(cells)
        yield from filled if result else [""] * len(filled)


def class_json(classroom: Classroom) -> dict[str, Any]:
    return {
        "title": classroom.title,
        "kept_until": classroom.kept_until,
        "pupils": [
            {"id": one.pk, "name": one.name, "code": one.code} for one in pupils_of(classroom)
        ],
        "rooms": [room.get_absolute_url() for room in classroom.rooms.order_by("pk")],
    }


def exported_class(classroom: Classroom) -> dict[str, Any]:
    report = Report(classroom, pupils_of(classroom))
    work = [_exported_room(report, at, room) for at, room in enumerate(report.rooms)]
    return {"format": 1, **class_json(classroom), "work": work}


def _exported_room(report: Report, at: int, room: Room) -> dict[str, Any]:
    about = {name: getattr(room, name) for name in ("kind", "title", "starts_at", "last_day")}
    about["room"] = room.get_absolute_url()
    if room.is_tournament:
        pairings = [
            {"round": one.round, "south": one.south.name, "north": one.north and one.north.name}
            | {"result": one.result or None, "match": one.url or None}
            for one in lines(room.pairings.all(), room.places.in_bulk())
        ]
        return about | {"pairings": pairings}
    results = {
        line.pupil.name: [
            {"state": board.state, "seconds": (board.time and board.time.total_seconds()) or 0}
            | {name: getattr(board.work, name) for name in ("hints", "techniques", "solved_at")}
            for board in result.boards
        ]
        for line in report.lines
        if (result := line.results[at])
    }
    boards = [{"tileset": one.tileset, **one.content} for one in room.exercises.all()]
    return about | {"boards": boards, "results": results}
