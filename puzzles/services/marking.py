"""Pencil marks, outlines and trials. None of them counts as help."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..engine import pencil
from ..engine.cells import Cell
from ..engine.marks import Outline
from ..engine.sheet import Sheet, read_sheet, write_sheet
from ..engine.tiles import Laid
from ..models import Challenge, Progress
from .changing import changing, record, require_fit, split


def _require_open(challenge: Challenge, progress: Progress, cells: Sequence[Cell]) -> None:
    puzzle = challenge.puzzle
    covered = puzzle.tileset.pieces(*puzzle.islands, *progress.laid)
    for cell in cells:
        if not puzzle.tileset.holds(cell):
            raise Refusal(_("The board has no cell %(cell)s.") % {"cell": cell.name})
        if cell in covered:
            message = _("Marks go on open water, and %(cell)s is under an island or a tile.")
            raise Refusal(message % {"cell": cell.name})


def mark(
    *, player: Player, challenge: Challenge, cells: Sequence[Cell], note: pencil.Note
) -> Progress:
    with changing(player, challenge) as progress:
        _require_open(challenge, progress, cells)
        marks = progress.sheet.marks
        for cell in cells:
            marks = pencil.noted(marks, cell, note)
        record(progress, progress.sheet.with_marks(marks))
    return progress


def unmark(
    *, player: Player, challenge: Challenge, cells: Sequence[Cell], note: pencil.Note | None = None
) -> Progress:
    """Take this note off the cells, or with none, rub them out."""
    with changing(player, challenge) as progress:
        _require_open(challenge, progress, cells)
        marks = progress.sheet.marks
        if note:
            for cell in cells:
                marks = pencil.without_note(marks, cell, note)
        else:
            marks = pencil.rubbed_out(marks, cells)
        record(progress, progress.sheet.with_marks(marks))
    return progress


def outline(*, player: Player, challenge: Challenge, laid: Laid) -> Progress:
    """Note where a tile lies, with its turn left open. The tile itself goes to the tray."""
    with changing(player, challenge) as progress:
        others = split(challenge, progress, laid.tile)[1]
        require_fit(challenge, [*others, laid])
        new = Outline.of(challenge.puzzle.tileset, laid)
        marks = progress.sheet.marks
        if new not in marks.all:
            marks = marks.with_pencilled(new)
        progress.tray_turns[laid.tile] = laid.turn
        record(progress, progress.sheet.with_tiles(others).with_marks(marks))
    return progress


def start_trial(*, player: Player, challenge: Challenge) -> Progress:
    with changing(player, challenge) as progress:
        start = progress.sheet
        if not start.trial_start:
            progress.sheet = start.on_trial_from(start)
            # Undo past the start ends the trial, and what is redone is part of it.
            progress.future = _on_trial_from(start, progress.future)
    return progress


def keep_trial(*, player: Player, challenge: Challenge) -> Progress:
    with changing(player, challenge) as progress:
        if progress.sheet.trial_start:
            begun = _where_the_trial_began(progress)
            progress.sheet = progress.sheet.on_trial_from(None)
            progress.history[begun:] = _on_trial_from(None, progress.history[begun:])
            progress.future = _on_trial_from(None, progress.future)
    return progress


def leave_trial(*, player: Player, challenge: Challenge) -> Progress:
    """Go back to where the trial began. This too can be undone."""
    with changing(player, challenge) as progress:
        record(progress, progress.sheet.before_trial())
    return progress


def _where_the_trial_began(progress: Progress) -> int:
    """In the history. A trial that was given up before that stays a trial, if undone back to."""
    sheets = [*map(read_sheet, progress.history), progress.sheet]
    starts = (at for at, one in enumerate(sheets) if one.trial_start == one.on_trial_from(None))
    return max(starts, default=0)


def _on_trial_from(start: Sheet | None, stored: list[object]) -> list[object]:
    return [write_sheet(read_sheet(item).on_trial_from(start)) for item in stored]
