"""Every player by name."""

from collections.abc import Callable
from random import Random

from ..engine.steps import Step
from ..engine.view import View
from . import (
    admiral,
    cadet,
    captain,
    commodore,
    ensign,
    lieutenant,
    old_admiral,
    old_captain,
    yardsticks,
)

Player = Callable[[View, Random], Step]

LEVELS: dict[str, Player] = {
    "cadet": cadet.choose,
    "ensign": ensign.choose,
    "lieutenant": lieutenant.choose,
    "captain": captain.choose,
    "commodore": commodore.choose,
    "admiral": admiral.choose,
}
"""The ladder, from the weakest."""

PLAYERS: dict[str, Player] = {
    "random": yardsticks.at_random,
    "greedy": yardsticks.greedy,
    "old_captain": old_captain.choose,
    "old_admiral": old_admiral.choose,
    **LEVELS,
}
