"""Time controls, and a match's clock. It is always told the time, in seconds from any origin."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from .table import Seat

DAY = 24 * 3600


class Control(NamedTuple):
    start: int
    increment: int | None  # for each turn; None means that every turn starts afresh

    @property
    def is_live(self) -> bool:
        return self.increment is not None

    def after_turn(self, left: float) -> float:
        return self.start if self.increment is None else left + self.increment


CONTROLS = {
    "5+10": Control(300, 10),
    "10+20": Control(600, 20),
    "1d": Control(DAY, None),
    "3d": Control(3 * DAY, None),
}
LIVE = tuple(name for name, control in CONTROLS.items() if control.is_live)


@dataclass(frozen=True)
class Clock:
    """Both players' time.

    A change has two moments: when its request arrived, and when it was saved. The clock stands
    still between them, so the server's own delay is charged to nobody.
    """

    control: Control
    seconds: tuple[float, ...]  # each seat's time left when its clock last stopped
    running: Seat | None = None
    deadline: float = 0  # when the running seat's flag falls

    @classmethod
    def new(cls, control: Control) -> Self:
        return cls(control, (control.start,) * len(Seat))

    def left(self, seat: Seat, at: float) -> float:
        if seat is not self.running:
            return self.seconds[seat]
        # A timestamp is a large float, whose last digits are noise.
        left = round(self.deadline - at, 3)
        # A request may have arrived before the clock started, and must earn nothing by that.
        return min(max(left, 0), self.seconds[seat])

    def is_out_of_time(self, at: float) -> bool:
        return self.running is not None and at >= self.deadline

    def start(self, seat: Seat, at: float) -> Self:
        """Only for a clock that is stopped."""
        return replace(self, running=seat, deadline=at + self.seconds[seat])

    def stop(self, at: float) -> Self:
        seconds = tuple(self.left(seat, at) for seat in Seat)
        return replace(self, seconds=seconds, running=None, deadline=0)

    def pause(self, since: float, until: float) -> Self:
        """Charge nobody for this stretch of time."""
        if self.running is None:
            return self
        return self.stop(since).start(self.running, until)

    def step(self, mover: Seat, arrived_at: float, saved_at: float) -> Self:
        """After a step that leaves `mover` to play."""
        clock = self.stop(arrived_at)
        if self.running is mover.other:
            clock = clock._end_turn(mover.other)
        return clock.start(mover, saved_at)

    def can_take_back(self, asker: Seat) -> bool:
        """Not if they have since spent the increment that they would have to return."""
        return self.running is asker or self.seconds[asker] > (self.control.increment or 0)

    def take_back(self, asker: Seat, arrived_at: float, saved_at: float) -> Self:
        """After the asker's last step is undone. The time that either has used stays used."""
        clock = self.stop(arrived_at)
        if self.running is asker.other:
            clock = clock._reopen_turn(asker)
        return clock.start(asker, saved_at)

    def _end_turn(self, seat: Seat) -> Self:
        return self._with_seconds(seat, self.control.after_turn(self.seconds[seat]))

    def _reopen_turn(self, asker: Seat) -> Self:
        if self.control.increment is None:
            return self._with_seconds(asker.other, self.control.start)
        # They earn the increment again when they end the turn again.
        return self._with_seconds(asker, self.seconds[asker] - self.control.increment)

    def _with_seconds(self, seat: Seat, left: float) -> Self:
        seconds = list(self.seconds)
        seconds[seat] = left
        return replace(self, seconds=tuple(seconds))
