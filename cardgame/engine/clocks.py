"""Time controls. The engine has no clock of its own: it is told how many seconds are left."""

from typing import NamedTuple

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
