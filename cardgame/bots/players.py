"""Every player by name."""

from collections.abc import Callable
from random import Random

from ..engine.steps import Step
from ..engine.view import View
from . import admiral, cadet, captain, yardsticks

Player = Callable[[View, Random], Step]

LEVELS: dict[str, Player] = {
    "cadet": cadet.choose,
    "captain": captain.choose,
    "admiral": admiral.choose,
}
PLAYERS: dict[str, Player] = {"random": yardsticks.at_random, "greedy": yardsticks.greedy, **LEVELS}
