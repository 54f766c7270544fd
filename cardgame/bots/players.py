"""Every player by name."""

from collections.abc import Callable
from functools import partial
from random import Random

from ..engine.steps import Step
from ..engine.view import View
from . import admiral, cadet, captain, yardsticks

Player = Callable[[View, Random], Step]

LEVELS: dict[str, Player] = {
    "cadet": cadet.choose,
    "ensign": yardsticks.greedy,
    "lieutenant": yardsticks.greedy,
    "captain": captain.choose,
    "commodore": partial(admiral.choose, work=0),
    "admiral": admiral.choose,
}
"""The ladder, from the weakest."""

PLAYERS: dict[str, Player] = {"random": yardsticks.at_random, "greedy": yardsticks.greedy, **LEVELS}
