"""The levels above the cadet, which judge by the network.

The middle ones take one step at a time, and fail to notice some. The top two plan whole turns.
"""

from random import Random

from ...engine.steps import Step
from ...engine.view import View
from ..planning import END
from . import cadet

ADMIRAL_WORK = 9_000
"""How many positions the admiral judges for a turn's first step."""
PLAIN_VERBS = "build", "move"

WORTH_A_SHIP = 0.02
"""What a block must gain in expected score. Less may be the network's own error."""


def best_noticed(view: View, random: Random, plain: float, powers: float) -> Step:
    """`plain` is the chance to notice a build or a move, and `powers` to notice a use of a power.

    Nobody misses drawing, stopping or the cadet's rule of thumb. So a step is never worse, as far
    as the network can tell, than those.
    """
    from ..network.lookahead import single_steps

    obvious = cadet.choose(view, random)
    turns = single_steps(view)
    values = {next(iter(turn.steps), END): turn.value for turn in turns}  # best first
    always_seen = (step for step in values if step == obvious or step.verb in ("draw", "end"))
    fallback = next(always_seen, obvious)
    floor = values.get(fallback, turns[-1].value)
    for step, value in values.items():
        if step == fallback:
            break
        if step.verb == "block" and value < floor + WORTH_A_SHIP:
            continue
        chance = plain if step.verb in PLAIN_VERBS else powers
        if random.random() < chance and not cadet.wastes_a_ship(view.table, step):
            return step
    return fallback


def best_planned(view: View, random: Random, work: int) -> Step:
    return next(iter(plan_turn(view, random, work)), END)


def plan_turn(view: View, random: Random, work: int) -> tuple[Step, ...]:
    """With no `work`, it does not look at the reply. A turn's later steps get a third of it."""
    from ..network.lookahead import best_turns

    if view.table.turn_markers:
        work //= 3
    return best_turns(view, random, work)[0].steps
