"""From a finished match's row to what its replay's template gets, one frame for each step."""

from itertools import islice
from typing import Any

from . import selectors
from .engine.table import Seat
from .engine.view import View
from .models import Match
from .pages import names_of
from .presenters import replay as presenter
from .presenters.table import MAX_MOTIONS, TablePage, display_names, stopped

FRAMES_AT_ONCE = 10


def _views_at(match: Match, steps: range) -> dict[int, list[View]]:
    """Each seat's, after each of these numbers of steps that the match has."""
    positions = enumerate(selectors.record_from(match).positions())
    return {
        at: [View.of(state, seat) for seat in Seat]
        for at, state in islice(positions, steps.start, steps.stop)
    }


class Replay:
    """What all frames share is worked out once, however many of the `steps` are then drawn."""

    def __init__(self, match: Match, reader: Seat | None, steps: range) -> None:
        self.match = match
        self.reader = reader
        self.near = reader or Seat.SOUTH
        self.names = display_names(names_of(match), reader)
        self.log = selectors.log_of(match)
        self.views = _views_at(match, steps)
        self.story = selectors.story_of(match, steps[0])
        self.instead = selectors.turns_instead(match)
        self.turns = {at: turn for at, _gain, turn in self.story.better}
        self.notes = {
            at: presenter.note(
                at, gain, turn, self.instead[at].reason, self.story.views[0], self.names, reader
            )
            for at, gain, turn in self.story.better
        }
        self.listed = presenter.costliest(list(self.notes.values()), self.near)

    def frame(self, at: int, is_better: bool) -> dict[str, Any]:
        """After `at` steps, or after the turn that the review would have played from there."""
        match, views = self.match, self.views[at]
        can_retry = at < match.number and not views[0].table.turn_markers
        played = [one for one in self.log if one.number < at][:MAX_MOTIONS]
        is_better = is_better and at in self.notes
        if is_better:
            views, played = self.instead[at].views, self.turns[at][::-1]
        page = TablePage(views[self.near], self.names, played, is_replay=True)
        noted = [note.at for note in self.listed]
        return {
            "url": match.get_absolute_url(),
            "code": match.code,
            "event_url": "" if self.reader is None else match.event_url,
            "at": at,
            "last": match.number,
            "frames_at_once": FRAMES_AT_ONCE,
            "stopped": bool(match.stop),
            "ending": self._ending(page) if at == match.number else "",
            "page": page,
            "hands": presenter.open_hands(views, self.near, self.names),
            "graph": presenter.graph(self.story.south_chances, self.near, at, noted),
            "notes": self.listed,
            "note_here": self.notes.get(at),
            "is_better": is_better,
            "can_retry": can_retry,
            "reviewed": match.reviewed,
            "is_reviewing": match.review_due,
        }

    def _ending(self, page: TablePage) -> str:
        if self.match.stop:
            return stopped(self.match.stop, self.match.result, self.names, self.reader)
        return page.verdict_for(self.reader)
