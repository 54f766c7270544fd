"""A yardstick. It takes the one step that the hand-made forecast likes best."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from .forecast import Forecast
from .planning import first_step, forecast_plans
from .weights import WEIGHTS
from .worlds import typical

CLOSE = 0.001
"""Among steps this close to the best, it chooses by lot."""


def choose(view: View, random: Random) -> Step:
    found = forecast_plans(typical(view), Forecast(WEIGHTS), width=0)
    return first_step(
        random.choice([plan for plan in found if plan.value >= found[0].value - CLOSE])
    )
