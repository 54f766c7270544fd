"""The exact chance of winning, once any card of the pile may be the battle card.

It is as likely to lie in one place as in another. Play goes on only while it has not come, so a
line of play can be followed to the bottom of the pile, and scored by who leads as each card is
drawn. Both sides play their best, within the limits that `foresight` sets.
"""

from collections.abc import Hashable, Sequence

from .battle import leader
from .foresight import FROM_HAND, identity, next_steps, whole_turns
from .play import apply
from .state import State
from .steps import Step
from .table import Seat, Table

WIN = 2
"""The points for leading as a card is drawn. A drawn battle gets half."""


class Undecided(Exception):
    """The search cannot reach the bottom of the pile."""


def points(table: Table, seat: Seat) -> int:
    """What the seat gets if the battle comes now."""
    ahead = leader(table)
    return WIN // 2 if ahead is None else WIN * (ahead is seat)


def play_for_points(state: State, steps: Sequence[Step], seat: Seat) -> int:
    """Play them in place, and return what the seat gets for the cards that are drawn meanwhile."""
    won = 0
    for step in steps:
        before = len(state.pile)
        apply(state, step)
        won += (before - len(state.pile)) * points(state.table, seat)
    return won


class Endgame:
    """One seat's search. It gives up after `budget` positions."""

    def __init__(self, seat: Seat, budget: int) -> None:
        self.seat, self.budget = seat, budget
        self._known: dict[tuple[Hashable, int], bool | None] = {}

    def value(self, state: State) -> int:
        """The most points that the seat can be sure of, over the cards left in the pile."""
        sure = 0
        while can_get_more := self._can_get(state, sure + 1):
            sure += 1
        if can_get_more is None:
            raise Undecided("it turns on a hidden card, or on a stall")
        return sure

    def best_reply(self, state: State) -> tuple[Step, ...]:
        """The opponent's shortest turn that keeps the seat to its value."""
        too_many = self.value(state) + 1
        for way in whole_turns(state, FROM_HAND):
            won = play_for_points(state.copy(), way.steps, self.seat)
            if self._can_get(way.after, too_many - won) is False:
                return way.steps
        return ()

    def _can_get(self, state: State, wanted: int) -> bool | None:
        """None if the search cannot tell."""
        if wanted <= 0 or wanted > WIN * len(state.pile):
            return wanted <= 0
        if state.table.quiet_turns >= 2:
            return None  # both hands are full, so the pile may never run out
        key = identity(state), wanted
        if key not in self._known:
            self._known[key] = self._search(state, wanted)
        return self._known[key]

    def _search(self, state: State, wanted: int) -> bool | None:
        is_ours, answers = state.table.mover is self.seat, set()
        for _step, after in next_steps(state, () if is_ours else FROM_HAND):
            self.budget -= 1
            if self.budget < 0:
                raise Undecided("there are too many positions")
            drawn = len(state.pile) - len(after.pile)
            gained = drawn and drawn * points(after.table, self.seat)
            answer = self._can_get(after, wanted - gained)
            if answer is is_ours:
                return answer
            answers.add(answer)
        # With no step at all, the mover would have to build a card that is face down.
        return not is_ours if answers == {not is_ours} else None
