"""Notices most single steps, but plans no combinations."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from .oversight import best_noticed


def choose(view: View, random: Random) -> Step:
    return best_noticed(view, random, plain=0.8, powers=0.7)
