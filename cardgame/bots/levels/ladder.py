"""The levels."""

from collections.abc import Callable
from functools import partial
from random import Random

from ...engine.steps import Step
from ...engine.view import View
from . import by_network, cadet

Bot = Callable[[View, Random], Step]

LEVELS: dict[str, Bot] = {
    "cadet": cadet.choose,
    "ensign": partial(by_network.best_noticed, plain=0.1, powers=0.03),
    "lieutenant": partial(by_network.best_noticed, plain=0.33, powers=0.15),
    "captain": partial(by_network.best_noticed, plain=0.8, powers=0.7),
    "commodore": partial(by_network.best_planned, work=0),
    "admiral": partial(by_network.best_planned, work=by_network.ADMIRAL_WORK),
}
"""From the weakest."""
