"""A tactic, and how it stands after some steps of its turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from ..engine.cards import Power
from ..engine.record import Record
from ..engine.state import State
from ..engine.steps import Step
from ..engine.tactics import lead, leading_ways
from ..engine.view import Played, View, play_logged


class Hint(IntEnum):
    """How much a solver has been told."""

    NONE = 0
    IDEA = 1  # the columns to watch, and the powers to use
    SHIP = 2  # what to play next


class Moment(NamedTuple):
    """What the solver sees."""

    view: View
    log: list[Played]  # newest first, back to the start of the opponent's last turn

    @property
    def lead(self) -> int:
        assert self.view.seat is not None
        return lead(self.view.table, self.view.seat)

    @property
    def is_over(self) -> bool:
        return not self.view.is_my_turn

    @property
    def is_solved(self) -> bool:
        """A lead counts once the turn is over, however it was taken."""
        return self.is_over and self.lead > 0


@dataclass(frozen=True)
class Tactic:
    number: int
    key: str  # a digest of the position, which progress is kept by
    record: Record  # up to the position
    solution: tuple[str, ...]  # a shortest one, with no `end`. It is shown, and never judged by.

    @property
    def powers(self) -> list[Power]:
        """Those that the solution uses."""
        verbs = dict.fromkeys(Step.parse(text).verb for text in self.solution)
        return [Power(verb) for verb in verbs if verb in tuple(Power)]

    @cached_property
    def _start(self) -> tuple[State, list[Played]]:
        state, log = self.record.replay(), self.record.log()
        own = [one.number for one in log if one.seat is state.table.mover]
        return state, log[max(own, default=-1) + 1 :]

    def _after(self, steps: Sequence[str]) -> tuple[State, list[Played]]:
        start, last_turn = self._start
        state = start.copy()
        numbered = enumerate(map(Step.parse, steps), len(self.record.steps))
        return state, last_turn + [play_logged(state, step, number) for number, step in numbered]

    def after(self, steps: Sequence[str] = ()) -> Moment:
        """Raises MalformedStep or IllegalStep. The steps must stay within the solver's turn."""
        solver = self._start[0].table.mover
        state, log = self._after(steps)
        return Moment(View.of(state, solver), log[::-1])

    def next_step(self, steps: Sequence[str]) -> Step | None:
        """An open turn's next step to the lead. None if that is held already, or out of reach."""
        if not steps:
            return Step.parse(self.solution[0])
        state, _log = self._after(steps)
        way = next(leading_ways(state), None)
        return way.steps[0] if way and way.steps else None
