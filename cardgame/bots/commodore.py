"""Plans whole turns by the network, and does not look at the reply."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from . import admiral


def choose(view: View, random: Random) -> Step:
    return admiral.choose(view, random, work=0)
