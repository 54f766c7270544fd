"""Steps as rows of numbers, and their translation to and from the engine's."""

from collections.abc import Sequence

import numpy as np

from ...engine.steps import ENEMY, OWN, Step
from ...engine.table import Seat
from .equipment import EMPTY, POWERS, Array, Equipment

VERBS = (*map(str, POWERS), "move", "build", "draw")
SCOUT, LAUNCH, TOW, PUSH, RECHARGE, DRAIN, SALVAGE, BLOCK, MOVE, BUILD, DRAW = range(len(VERBS))

MAX_COST = 4

# The columns of a table of steps. ROW is the position in its batch. SHIP, SOURCE and TARGET are
# spots, and the payment is filled up with EMPTY.
ROW, VERB, SHIP, SOURCE, TARGET, CARD = range(6)
PAYMENT = slice(CARD + 1, CARD + 1 + MAX_COST)
WIDTH = PAYMENT.stop


def to_step(equipment: Equipment, mover: Seat, numbers: Sequence[int]) -> Step:
    def cell(column: int) -> str:
        return equipment.places[numbers[column]][1]

    verb = VERBS[numbers[VERB]]
    ship = "" if verb in ("build", "draw") else cell(SHIP)
    source = cell(SOURCE) if verb in ("tow", "push") else ""
    target = "" if verb in ("draw", "scout", "salvage") else cell(TARGET)
    side = ""
    if verb == "recharge":
        side = OWN if equipment.owner[numbers[TARGET]] == mover else ENEMY
    cards = [equipment.cards[number - 1].id for number in numbers[CARD:] if number != EMPTY]
    return Step(verb, ship, cards[0] if cards else "", side, source, target, tuple(cards[1:]))


def from_step(equipment: Equipment, mover: Seat, step: Step, row: int) -> Array:
    """Any step but `end`, which `Batch.pass_turn` stands for."""
    seat = mover.other if step.on_enemy_grid else mover
    cards = [equipment.numbers[card] for card in (step.card, *step.payment) if card]
    numbers = np.zeros(WIDTH, np.intp)
    numbers[ROW] = row
    numbers[VERB] = VERBS.index(step.verb)
    numbers[SHIP] = equipment.spots.get((mover, step.ship), 0)
    numbers[SOURCE] = equipment.spots.get((seat, step.source or step.ship), 0)
    numbers[TARGET] = equipment.spots.get((seat, step.target), 0)
    numbers[CARD : CARD + len(cards)] = cards
    return numbers
