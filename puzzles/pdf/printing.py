"""Booklets and pictures, which are drawn outside the web process."""

from collections.abc import Sequence

from crossfire_site.hosting.side_processes import SideProcess

from ..engine.challenge import Challenge as Puzzle
from ..presenters.pictures import preview_png
from ..selectors.challenges import listed
from .booklet import Entry, booklet

_drawing = SideProcess()


def booklet_of(numbers: Sequence[int], paper: str) -> bytes:
    return _drawing.run(_draw_booklet, numbers, paper)


def booklet_of_entries(entries: Sequence[Entry], paper: str, box: str, left_out: str) -> bytes:
    return _drawing.run(booklet, entries, paper, box, left_out)


def preview_of(puzzle: Puzzle) -> bytes:
    return _drawing.run(preview_png, puzzle)


def _draw_booklet(numbers: Sequence[int], paper: str) -> bytes:
    entries = [
        Entry(row.number or 0, row.get_level_display(), row.puzzle, row.answer)
        for row in listed().filter(number__in=numbers)
    ]
    return booklet(entries, paper)
