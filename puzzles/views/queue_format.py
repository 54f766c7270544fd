"""Reading a device's queue of moves. Browsers store it, so every version of it must stay readable.

docs/formats.md describes it.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from datetime import timezone as fixed_zone
from functools import partial
from itertools import pairwise
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from .. import forms, tickets
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..engine.errors import InvalidInput
from ..engine.marks import Outline
from ..engine.rules import misfit
from ..engine.sheet import Sheet, read_sheet, write_sheet
from ..engine.tiles import TURNS
from ..models import Outcome, Progress
from ..services import marking
from ..services import progress as moves
from ..services.changing import MAX_UNDOS, Action
from ..services.queued import Move, Queue

VERSION = 1
MAX_MOVES = 5000
MAX_MARKS = 200
MAX_RUN_LENGTH = 16
MAX_SHOWN = timedelta(days=30)

ActionReader = Callable[[QueryDict], Action]


def _lay(data: QueryDict) -> Action:
    is_outline = forms.read_pencil(data) == forms.OUTLINE
    return partial(marking.outline if is_outline else moves.lay, laid=forms.read_laid(data))


def _lift(data: QueryDict) -> Action:
    turn = forms.read_turn(data) if "turn" in data else None
    return partial(moves.lift, tile=forms.read_tile(data), turn=turn)


def _mark(data: QueryDict) -> Action:
    return partial(marking.mark, cells=forms.read_cells(data), note=forms.read_note(data))


def _unmark(data: QueryDict) -> Action:
    cells = forms.read_cells(data)
    note = forms.read_note(data) if data.get("mark") else None
    return partial(marking.unmark, cells=cells, note=note)


MOVES: dict[str, ActionReader] = {
    "lay": _lay,
    "lift": _lift,
    "turn": lambda data: partial(moves.turn, tile=forms.read_tile(data)),
    "mark": _mark,
    "unmark": _unmark,
    "undo": lambda data: moves.undo,
    "redo": lambda data: moves.redo,
    "restart": lambda data: moves.restart,
    "dismiss": lambda data: moves.dismiss,
    "try": lambda data: marking.start_trial,
    "keep": lambda data: marking.keep_trial,
    "back": lambda data: marking.leave_trial,
}
"""All that needs no reasoning. Each is also a route, which takes the same values as a form."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (
        InvalidInput,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        message = _("That is not a queue of moves: %(cause).200s")
        raise Refusal(message % {"cause": repr(error)}, 400, "bad_queue") from None


class StoredQueue:
    """As it was posted. Its moves can be read once their board has been found."""

    def __init__(self, data: QueryDict) -> None:
        with _reading():
            self._data = json.loads(data.get("queue", ""))
            if self._data["version"] != VERSION:
                message = _("These moves are from a newer version of the site.")
                raise Refusal(message, 409, "newer_queue")
            self.edition = str(self._data["edition"])
            ticket = tickets.read(self._data.get("ticket") or "")
        self.ticket = ticket if ticket and ticket.fingerprint == self.edition else None

    def handed_out(self) -> Puzzle | None:
        """The challenge that the device has, if it got it here."""
        if not self.ticket:
            return None
        with _reading():
            puzzle = notation.read_challenge(self._data["puzzle"], {})
        return puzzle if notation.fingerprint(puzzle) == self.edition else None

    def on(self, puzzle: Puzzle) -> Queue:
        with _reading():
            run, items = self._data["run"], self._data["moves"]
            if not (run.isalnum() and len(run) <= MAX_RUN_LENGTH):
                raise ValueError(f"run must be up to {MAX_RUN_LENGTH} letters and digits")
            if not 0 < len(items) <= MAX_MOVES:
                raise ValueError(f"there must be 1 to {MAX_MOVES} moves")
            found = [_read_move(item) for item in items]
            if any(one.number >= other.number for one, other in pairwise(found)):
                raise ValueError("the moves' numbers must rise")
            start = self._data.get("start")
            return Queue(run, found, _read_start(start, puzzle) if start else None, self.ticket)


def _read_move(item: dict[str, Any]) -> Move:
    action = MOVES[item["action"]](QueryDict(urlencode(item.get("values", {}))))
    zone = fixed_zone(timedelta(minutes=item["offset"]))
    at = datetime.fromtimestamp(item["time"] / 1000, UTC).astimezone(zone)
    seconds = item.get("seconds")
    return Move(int(item["number"]), action, at, None if seconds is None else _duration(seconds))


def _duration(seconds: float) -> timedelta:
    return min(timedelta(seconds=max(seconds, 0)), MAX_SHOWN)


def _read_start(state: dict[str, Any], puzzle: Puzzle) -> Progress:
    """The other half of `presenters.queued.state_of`."""
    start = Progress(
        outcome=Outcome.UNAIDED if state["was_solved"] else Outcome.UNSOLVED,
        started_at=timezone.now() if state["is_running"] else None,
        shown_for=_duration(state["seconds"]),
        history=[write_sheet(_sheet(one, puzzle)) for one in state["history"][-MAX_UNDOS:]],
        future=[write_sheet(_sheet(one, puzzle)) for one in state["future"][-MAX_UNDOS:]],
        tray_turns={
            tile.id: TURNS.index(state["tray_turns"][tile.id])
            for tile in puzzle.tileset.ship_tiles
            if tile.id in state["tray_turns"]
        },
    )
    start.sheet = _sheet(state["sheet"], puzzle)
    return start


def _sheet(value: Any, puzzle: Puzzle) -> Sheet:
    sheet, tileset = read_sheet(value), puzzle.tileset
    if sheet.trial_start and sheet.trial_start.trial_start:
        raise ValueError("a trial cannot hold another")
    for one in filter(None, [sheet, sheet.trial_start]):
        if verdict := misfit(puzzle, one.placement):
            raise ValueError(f"a board's tiles do not fit: {verdict}")
        if len(one.marks.all) > MAX_MARKS:
            raise ValueError(f"a board has at most {MAX_MARKS} marks")
        for mark in one.marks.all:
            is_on_board = mark.cells and all(map(tileset.holds, mark.cells))
            if not is_on_board or (isinstance(mark, Outline) and not mark.ways(tileset)):
                raise ValueError("a mark is not on this board")
    return sheet
