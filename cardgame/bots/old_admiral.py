"""A yardstick. It plans whole turns by the hand-made forecast, then plays the best few on over
guesses of the hidden cards, halving the field until one is left."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random

from ..engine.battle import margins
from ..engine.play import apply
from ..engine.state import State
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import View
from .forecast import Forecast, phase_of
from .judging import outcome
from .planning import END, Plan, first_step, forecast_plans, up_to_a_scout
from .weights import WEIGHTS
from .worlds import battle_chance, sampled, typical

WORK = 18_000
"""How many positions it judges for a turn's first step. Later steps get a third of that."""

WIDTH = 8
CANDIDATES = 8
TURNS_AHEAD = 3
HOPELESS = 0.15
"""A plan that the forecast puts this far behind the best is not played on."""


def choose(view: View, random: Random, work: int = WORK) -> Step:
    return next(iter(plan_turn(view, random, work)), END)


def plan_turn(view: View, random: Random, work: int) -> tuple[Step, ...]:
    forecast = Forecast(WEIGHTS)
    field = _candidates(forecast_plans(typical(view), forecast, WIDTH))
    if view.table.turn_markers:
        work //= 3
    totals = dict.fromkeys(field, 0.0)
    rounds = ceil(log2(len(field)))
    for done in range(rounds):
        if len({steps[:1] for steps in field}) == 1:
            break
        while forecast.work < work * (done + 1) / rounds:
            world = sampled(view, random)  # the same for all, so that luck cancels
            for steps in field:
                totals[steps] += play_on(world.copy(), steps, forecast)
        field = sorted(field, key=lambda steps: -totals[steps])[: ceil(len(field) / 2)]
    return field[0]


def _candidates(found: list[Plan]) -> list[tuple[Step, ...]]:
    """The best plans that differ."""
    field: dict[tuple[Step, ...], None] = {}
    values = set()
    for plan in found:
        if len(field) == CANDIDATES or plan.value < found[0].value - HOPELESS:
            break
        if (value := round(plan.value, 9)) not in values:  # or it is the same in another order
            values.add(value)
            field[up_to_a_scout(plan.steps)] = None
    return list(field)


def play_on(state: State, steps: Sequence[Step], forecast: Forecast) -> float:
    """The mover's expected score after these steps and a few quickly played turns."""
    seat, line = state.table.mover, _Line(state)
    for step in steps:
        line.play(step, seat)
    if state.table.turn_markers and not (steps and steps[-1].verb == "scout"):
        line.play(END, seat)
    for _ in range(TURNS_AHEAD + bool(state.table.turn_markers)):
        mover = state.table.mover
        while state.table.to_move is mover:
            line.play(first_step(forecast_plans(state, forecast, 0)[0]), seat)
    return line.banked + line.alive * forecast.score(state, seat, phase_of(state), len(state.pile))


class _Line:
    """A line of play. At each draw it banks the battle's result by the chance that it came."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.alive = 1.0
        self.banked = 0.0

    def play(self, step: Step, seat: Seat) -> None:
        pile = len(self.state.pile)
        apply(self.state, step)
        if chance := battle_chance(pile, len(self.state.pile)):
            self.banked += self.alive * chance * outcome(margins(self.state.table, seat))
            self.alive *= 1 - chance
