"""Notices some of the builds and moves, and few uses of a power."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from .oversight import best_noticed


def choose(view: View, random: Random) -> Step:
    return best_noticed(view, random, plain=0.33, powers=0.15)
