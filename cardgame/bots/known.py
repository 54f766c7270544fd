"""The powers that the network and the forecast were trained with.

A power that is missing here can still be played by people. The bots treat its ships as having none.
"""

from ..engine.cards import Power
from ..engine.steps import Step

KNOWN_POWERS = (
    Power.SCOUT,
    Power.LAUNCH,
    Power.TOW,
    Power.PUSH,
    Power.RECHARGE,
    Power.DRAIN,
    Power.SALVAGE,
    Power.BLOCK,
)


def is_known(step: Step) -> bool:
    return step.verb in (*KNOWN_POWERS, "move", "build", "draw", "end")
