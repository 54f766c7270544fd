"""A tactic, and how it stands after some of the solver's steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..bots.coach.ideas import Idea
from ..engine.battle import leader, margins
from ..engine.cards import Power
from ..engine.foresight import whole_turns, winning_ways
from ..engine.record import Record
from ..engine.state import State
from ..engine.steps import Step
from ..engine.tactics import leading_ways
from ..engine.view import Played, View, play_logged
from . import judging
from .judging import Verdict


class Kind(StrEnum):
    LEAD = "lead"  # take the lead in this turn
    HOLD = "hold"  # lead so that no reply on the table takes it back
    SETUP = "setup"  # be sure to take the lead in the next turn
    ENDING = "ending"  # have the best chance, with the battle card near


class Hint(IntEnum):
    """How much a solver has been told."""

    NONE = 0
    IDEA = 1  # the columns to watch, and the powers to use
    SHIP = 2  # what to play next


class Moment(NamedTuple):
    """What the solver sees."""

    view: View
    log: list[Played]  # newest first, back to the start of the opponent's last turn
    own: list[Step]  # the solver's steps
    verdict: Verdict | None  # on their first turn, once it is over
    is_over: bool
    is_solved: bool

    @property
    def is_ahead(self) -> bool:
        return leader(self.view.table) is self.view.seat

    @property
    def reply(self) -> list[Played]:
        """The opponent's answer to the first turn, oldest first."""
        replied = len(self.verdict.reply) if self.verdict else 0
        return [one for one in self.log if one.seat is not self.view.seat][:replied][::-1]


@dataclass(frozen=True)
class Tactic:
    number: int
    key: str  # a digest of the position, which progress is kept by
    record: Record  # up to the position
    solution: tuple[str, ...]  # the solver's steps, less a last `end`. Any right turn will do.
    kind: Kind = Kind.LEAD
    ideas: tuple[Idea, ...] = ()  # those of the strategy guide that it practises

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def powers(self) -> list[Power]:
        """Those that the solution uses."""
        verbs = dict.fromkeys(Step.parse(text).verb for text in self.solution)
        return [Power(verb) for verb in verbs if verb in tuple(Power)]

    @cached_property
    def first_turn(self) -> tuple[Step, ...]:
        """Of the solution, with its `end` if it needs one."""
        state, turn = self._start[0].copy(), []
        for step in map(Step.parse, (*self.solution, "end")):
            turn.append(play_logged(state, step).step)
            if not state.table.turn_markers:
                break
        return tuple(turn)

    @property
    def solved(self) -> Moment:
        """Once the solution has been played to its end."""
        last = self.after(self.solution)
        return last if last.is_over else self.after([*self.solution, "end"])

    @property
    def goal(self) -> View:
        """After the solution's last step, and before any reply to that."""
        if self.kind is Kind.SETUP:
            return self.after(self.solution).view
        return View.of(self._ended(self.first_turn), self._start[0].table.mover)

    @cached_property
    def best_chance(self) -> Fraction:
        """Of an ending."""
        return judging.chance(self._start[0], self.first_turn)

    @cached_property
    def _start(self) -> tuple[State, list[Played]]:
        state, log = self.record.replay(), self.record.log()
        own = [one.number for one in log if one.seat is state.table.mover]
        return state, log[max(own, default=-1) + 1 :]

    def after(self, steps: Sequence[str] = ()) -> Moment:
        """Raises MalformedStep or IllegalStep. The steps must stop once it is over."""
        return self._after(steps)[1]

    def _after(self, texts: Sequence[str]) -> tuple[State, Moment]:
        start, last_turn = self._start
        state, solver, log = start.copy(), start.table.mover, list(last_turn)
        own, verdict, turns = [Step.parse(text) for text in texts], None, 0

        def play(step: Step) -> None:
            number = len(self.record.steps) + len(log) - len(last_turn)
            log.append(play_logged(state, step, number))

        for count, step in enumerate(own, 1):
            play(step)
            if state.table.turn_markers:
                continue
            turns += 1
            if verdict is None:
                verdict = _judge(self, tuple(own[:count]))
                for answer in verdict.reply:
                    play(answer)
        is_right = verdict is not None and verdict.is_right
        # A set-up is played out: the solver must then find the lead that they have prepared.
        goes_on = self.kind is Kind.SETUP and verdict is not None and is_right and verdict.reply
        is_over = turns == (2 if goes_on else 1)
        is_solved = is_over and is_right and (not goes_on or leader(state.table) is solver)
        return state, Moment(View.of(state, solver), log[::-1], own, verdict, is_over, is_solved)

    def is_for_the_lead(self, moment: Moment) -> bool:
        """Whether the turn in hand need only take the lead."""
        return not moment.is_over and (self.kind is Kind.LEAD or moment.verdict is not None)

    def next_step(self, steps: Sequence[str]) -> Step | None:
        """An open turn's next step to a solve. None if that is out of reach."""
        if tuple(steps) == self.solution[: len(steps)]:
            return Step.parse((*self.solution, "end")[len(steps)])
        state, moment = self._after(steps)
        if self.is_for_the_lead(moment):
            ways = leading_ways(state) if self.kind is Kind.LEAD else winning_ways(state)
            return next((next(iter(way.steps), Step("end")) for way in ways), None)
        # All right turns leave the same strengths, so few need judging.
        wanted = margins(self._ended(self.first_turn).table)
        for way in whole_turns(state):
            turn = *moment.own, *way.steps
            if margins(way.after.table) == wanted and _judge(self, turn).is_right:
                return way.steps[0]
        return None

    def _ended(self, turn: Sequence[Step]) -> State:
        state = self._start[0].copy()
        for step in turn:
            play_logged(state, step)
        return state

    def judge(self, turn: Sequence[Step]) -> Verdict:
        """A whole first turn. It may take a few tenths of a second."""
        start, after = self._start[0], self._ended(turn)
        if self.kind is Kind.LEAD:
            return Verdict(leader(after.table) is start.table.mover)
        if self.kind is Kind.ENDING:
            return judging.ending(start, turn, self.best_chance)
        seen = judging.as_seen(start, after)
        return judging.hold(seen) if self.kind is Kind.HOLD else judging.set_up(seen)


_judge = lru_cache(maxsize=2048)(Tactic.judge)
