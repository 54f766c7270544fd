"""Pencil marks, outlines and trials. None of them counts as help."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from ..engine import pencil
from ..engine.cells import Cell
from ..engine.marks import Outline
from ..engine.sheet import Sheet, read_sheet, write_sheet
from ..engine.tiles import Laid
from ..models import Progress
from ..playable import Playable
from .changing import record, require_fit, split


def _require_open(playable: Playable, progress: Progress, cells: Sequence[Cell]) -> None:
    puzzle = playable.puzzle
    covered = puzzle.tileset.pieces(*puzzle.islands, *progress.laid)
    for cell in cells:
        if not puzzle.tileset.holds(cell):
            raise Refusal(_("The board has no cell %(cell)s.") % {"cell": cell.name})
        if cell in covered:
            message = _("Marks go on open water, and %(cell)s is under an island or a tile.")
            raise Refusal(message % {"cell": cell.name})


def mark(playable: Playable, progress: Progress, cells: Sequence[Cell], note: pencil.Note) -> None:
    _require_open(playable, progress, cells)
    marks = progress.sheet.marks
    for cell in cells:
        marks = pencil.noted(marks, cell, note)
    record(progress, progress.sheet.with_marks(marks))


def unmark(
    playable: Playable, progress: Progress, cells: Sequence[Cell], note: pencil.Note | None = None
) -> None:
    """Take this note off the cells, or with none, rub them out."""
    _require_open(playable, progress, cells)
    marks = progress.sheet.marks
    if note:
        for cell in cells:
            marks = pencil.without_note(marks, cell, note)
    else:
        marks = pencil.rubbed_out(marks, cells)
    record(progress, progress.sheet.with_marks(marks))


def outline(playable: Playable, progress: Progress, laid: Laid) -> None:
    """Note where a tile lies, with its turn left open. The tile itself goes to the tray."""
    others = split(playable, progress, laid.tile)[1]
    require_fit(playable, [*others, laid])
    new = Outline.of(playable.puzzle.tileset, laid)
    marks = progress.sheet.marks
    if new not in marks.all:
        marks = marks.with_pencilled(new)
    progress.tray_turns[laid.tile] = laid.turn
    record(progress, progress.sheet.with_tiles(others).with_marks(marks))


def start_trial(playable: Playable, progress: Progress) -> None:
    start = progress.sheet
    if not start.trial_start:
        progress.sheet = start.on_trial_from(start)
        # Undo past the start ends the trial, and what is redone is part of it.
        progress.future = _on_trial_from(start, progress.future)


def keep_trial(playable: Playable, progress: Progress) -> None:
    if progress.sheet.trial_start:
        begun = _where_the_trial_began(progress)
        progress.sheet = progress.sheet.on_trial_from(None)
        progress.history[begun:] = _on_trial_from(None, progress.history[begun:])
        progress.future = _on_trial_from(None, progress.future)


def leave_trial(playable: Playable, progress: Progress) -> None:
    """Go back to where the trial began. This too can be undone."""
    record(progress, progress.sheet.before_trial())


def _where_the_trial_began(progress: Progress) -> int:
    """In the history. A trial that was given up before that stays a trial, if undone back to."""
    sheets = [*map(read_sheet, progress.history), progress.sheet]
    starts = (at for at, one in enumerate(sheets) if one.trial_start == one.on_trial_from(None))
    return max(starts, default=0)


def _on_trial_from(start: Sheet | None, stored: list[object]) -> list[object]:
    return [write_sheet(read_sheet(item).on_trial_from(start)) for item in stored]
