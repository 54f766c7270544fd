"""How long a board has been shown, from signs that it is.

Only the server's clock is read: a page says that it is shown or hidden, never for how long. Each
sign counts the stretch since the last, whichever tab gave that, so two tabs count once.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from statistics import median


class Sign(StrEnum):
    OPENED = "opened"  # a whole page was drawn
    USED = "used"  # something on it was pressed
    SHOWN = "shown"  # its script says that it has come into sight
    STILL = "still"  # or has stayed in sight
    HIDDEN = "hidden"  # or has just gone out of sight


class State(StrEnum):
    STOPPED = ""
    WATCHED = "watched"  # a script will say when the board is hidden
    UNWATCHED = "unwatched"


BEAT = timedelta(seconds=15)
"""How often a page's script says that it is still in sight."""

MAX_SILENCE = {
    # A late "hidden" from one tab can stop the watch while another is in sight.
    State.STOPPED: 2 * BEAT,
    State.WATCHED: 2 * BEAT,
    # With no script, a player who is thinking looks like one who has left.
    State.UNWATCHED: timedelta(minutes=10),
}


@dataclass(frozen=True)
class Stopwatch:
    elapsed: timedelta = timedelta()
    last_sign: datetime | None = None
    state: State = State.STOPPED

    def after(self, sign: Sign, now: datetime) -> "Stopwatch":
        return Stopwatch(self.elapsed + self._stretch(sign, now), now, self._next_state(sign))

    def _stretch(self, sign: Sign, now: datetime) -> timedelta:
        """How much of the time since the last sign the board was shown for."""
        if self.last_sign is None:
            return timedelta()
        silence = max(now - self.last_sign, timedelta())
        if sign not in (Sign.OPENED, Sign.SHOWN):
            return min(silence, MAX_SILENCE[self.state])
        # The player has just come, or come back, unless the board was in sight a moment ago.
        limit = MAX_SILENCE[self.state if sign is Sign.OPENED else State.WATCHED]
        was_running = self.state is not State.STOPPED and silence <= limit
        return silence if was_running else timedelta()

    def _next_state(self, sign: Sign) -> State:
        if sign is Sign.HIDDEN:
            return State.STOPPED
        if sign is Sign.OPENED:
            return State.UNWATCHED
        if sign is Sign.USED and self.last_sign is None:
            return State.UNWATCHED
        if sign is Sign.USED and self.state is State.UNWATCHED:
            return State.UNWATCHED
        return State.WATCHED

    def joined(self, other: "Stopwatch | None") -> "Stopwatch":
        """Take over a copy that has run on since. An older one, sent again, changes nothing."""
        if other is None or other.last_sign is None:
            return self
        if self.last_sign and other.last_sign < self.last_sign:
            return self
        return replace(other, elapsed=max(self.elapsed, other.elapsed))


def median_time(times: Collection[timedelta]) -> timedelta | None:
    """Of an even number, it is halfway between the middle two."""
    return timedelta(seconds=median(time.total_seconds() for time in times)) if times else None
