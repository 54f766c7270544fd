"""Goes by rule of thumb, and now and then notices something better."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from .oversight import best_noticed


def choose(view: View, random: Random) -> Step:
    return best_noticed(view, random, plain=0.1, powers=0.03)
