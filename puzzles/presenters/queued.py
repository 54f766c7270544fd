"""What the board's script needs, so that it can play on with no network."""

from functools import lru_cache
from itertools import product
from typing import Any

from django.utils import timezone
from django.utils.html import json_script
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import tickets, words
from ..engine import notation
from ..engine.cells import Cell
from ..engine.challenge import Challenge as Puzzle
from ..engine.marks import CellMark, Content, Heading
from ..models import Progress
from ..playable import Playable
from .marks import on_a_cell


def state_of(playable: Playable, progress: Progress) -> dict[str, Any]:
    """A device keeps this, and sends it back with its late moves."""
    return {
        "ticket": tickets.issue(playable.fingerprint, playable.day),
        "drawn_at": timezone.now().timestamp(),
        "sheet": {
            "placement": progress.placement,
            "marks": progress.marks,
            "trial_start": progress.trial_start,
        },
        "history": progress.history,
        "future": progress.future,
        "tray_turns": progress.tray_turns,
        "is_running": progress.started_at is not None,
        "was_solved": bool(progress.outcome),
        "seconds": progress.shown_for.total_seconds(),
    }


@lru_cache(maxsize=256)
def script_data(puzzle: Puzzle, language: str) -> str:
    """The challenge, with no solution, and the words for what the script draws."""
    data = {"puzzle": notation.write_challenge(puzzle, {}), "words": _words()}
    return json_script(data, "board-data")


def _words() -> dict[str, Any]:
    notes = [(Content.NO_SHIP, None), *product(list(Content)[:3], [None, *Heading])]
    return {
        "pieces": words.PIECES,
        "faults": {f"{fault} {side}": text for (fault, side), text in words.FAULTS.items()},
        "marks": {
            "-".join(filter(None, note)): on_a_cell(CellMark(Cell(0, 0), *note)) for note in notes
        },
        "marked": _("marked: %(mark)s"),
        "outline": _("the outline of tile %(tile)s on %(cells)s"),
        "island": _("island"),
        "tile": _("tile %(tile)s"),
        "navy": _("anchor"),
        "pirate": _("skull"),
        "hit": _("hit from %(cell)s"),
        "empty": _("empty"),
        "gap": _("gap"),
        "row": _("Row %(number)s: %(cells)s."),
        "laid": _("On the board."),
        "lies": _("Tile %(tile)s lies on %(cells)s."),
        "lifted": _("Tile %(tile)s is in the tray."),
        "left": [
            ngettext("%(count)s tile is left to lay.", "%(count)s tiles are left to lay.", count)
            for count in (1, 2)
        ],
        "tried": _("You are on a trial. Keep it, or go back."),
        "untried": _("The trial is over."),
    }
