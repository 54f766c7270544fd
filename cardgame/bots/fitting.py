"""Fits the forecast's weights to games that it plays against itself."""

from collections.abc import Sequence
from math import exp
from operator import mul
from random import Random

from ..engine.cards import Card, Rules
from ..engine.legal import aims
from ..engine.state import State, shuffle
from ..engine.steps import Step
from ..engine.view import View
from .arena import game, score_of
from .features import FEATURES, features
from .forecast import PHASES, Forecast, Weights, phase_of
from .planning import first_step, forecast_plans
from .worlds import typical
from .yardsticks import at_random, greedy

EXPLORING = 0.06
"""The share of steps played at random, so that the games hold bad positions too."""

TRYING_A_BLOCK = 0.15
"""A block pays late or never, so its worth is only learned if it is tried often.
Half of those tries close a wing's first row, where it matters most."""

TRUST_IN_LATER = 0.8
RIDGE = 3.0

Sample = tuple[int, list[float], float]  # a phase, the features, and the mover's score


def samples(
    weights: Weights | None, rules: Rules, cards: Sequence[Card], seed: str
) -> list[Sample]:
    """One game's turns. With no weights yet, it is played greedily."""
    random, forecast = Random(seed), Forecast(weights) if weights else None

    def player(view: View, random: Random) -> Step:
        if random.random() < EXPLORING:
            return at_random(view, random)
        blocks = [aim for aim in aims(view.table, view.hand) if aim.verb == "block"]
        if blocks and random.random() < TRYING_A_BLOCK:
            at_wings = [block for block in blocks if block.target[1] == "1"]
            return random.choice(random.choice([blocks, at_wings or blocks]))
        if forecast is None:
            return greedy(view, random)
        return first_step(forecast_plans(typical(view), forecast, 1)[0])

    state = State.deal(rules, cards, shuffle(rules, cards, random))
    steps = game(state, (player, player), random)
    turns = [now.copy() for now in steps if not (now.table.turn_markers or now.table.ending)]
    found = []
    later = score_of(state, turns[-1].table.mover)
    for turn in reversed(turns):  # each target blends the result with the forecasts after it
        found.append((phase_of(turn), features(turn), later))
        if forecast:
            seen = forecast.score(turn, turn.table.mover, phase_of(turn), len(turn.pile))
            later = TRUST_IN_LATER * later + (1 - TRUST_IN_LATER) * seen
        later = 1 - later
    return found


def fit(found: Sequence[Sample]) -> Weights:
    by_phase = ([one for one in found if one[0] == phase] for phase in range(len(PHASES) + 1))
    return [dict(zip(FEATURES, _logistic(rows), strict=True)) for rows in by_phase]


def _logistic(rows: Sequence[Sample]) -> list[float]:
    """Ridge logistic regression, by Newton's method."""
    size = len(FEATURES)
    columns = [[float(row[1][index]) for row in rows] for index in range(size)]
    weights = [0.0] * size
    for _ in range(5):
        guesses = [1 / (1 + exp(-sum(map(mul, weights, row[1])))) for row in rows]
        errors = [row[2] - guess for row, guess in zip(rows, guesses, strict=True)]
        slopes = [guess * (1 - guess) for guess in guesses]
        system = []
        for index, column in enumerate(columns):
            weighted = list(map(mul, column, slopes))
            equation = [sum(map(mul, weighted, other)) for other in columns]
            equation[index] += RIDGE
            system.append([*equation, sum(map(mul, column, errors)) - RIDGE * weights[index]])
        weights = [old + step for old, step in zip(weights, _solve(system), strict=True)]
    return [round(weight, 3) for weight in weights]


def _solve(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The ridge keeps every pivot positive."""
    for index in range(len(system)):
        pivot = system[index] = [value / system[index][index] for value in system[index]]
        for other, row in enumerate(system):
            if other != index:
                system[other] = [a - row[index] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]
