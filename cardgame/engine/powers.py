"""What a marker buys: a move or one of the eight powers, each as its aims and its effect.

Aims need only the open table and the mover's hand. They are found before the marker is placed,
and the effect happens after.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .cards import Power
from .state import State
from .steps import ENEMY, OWN, Step
from .table import Seat, Table

Hand = Sequence[str]


def target_seat(table: Table, step: Step) -> Seat:
    """Whose grid the step's `source` and `target` are on."""
    return table.mover.other if step.on_enemy_grid else table.mover


def builds(table: Table, hand: Hand, verb: str, ship: str = "") -> Iterator[Step]:
    """Each card that the hand can pay for on each exit, with the payment left open."""
    for card in hand:
        if table.cards[card].cost < len(hand):
            for cell in table.rules.exit_cells:
                yield Step(verb, ship, card=card, target=cell)


def _move_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    for cell in table.destinations(table.mover, ship):
        yield Step("move", ship, target=cell)


def _move(state: State, step: Step) -> None:
    state.table.move(target_seat(state.table, step), step.source or step.ship, step.target)


def _scout_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    yield Step("scout", ship)  # the pile holds the battle card at least


def _scout(state: State, step: Step) -> None:
    state.draw()


def _launch_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    return builds(table, hand, "launch", ship)


def _launch(state: State, step: Step) -> None:
    state.build(step.card, step.target, step.payment)


def _hauls(table: Table, verb: str, ship: str, seat: Seat) -> Iterator[Step]:
    for source in table.fleets[seat]:
        for cell in table.destinations(seat, source):
            yield Step(verb, ship, source=source, target=cell)


def _tow_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    return _hauls(table, "tow", ship, table.mover)


def _push_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    return _hauls(table, "push", ship, table.mover.other)


def _recharge_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    for side, seat in ((OWN, table.mover), (ENEMY, table.mover.other)):
        for cell, other in table.fleets[seat].items():
            if other.markers and (side, cell) != (OWN, ship):
                yield Step("recharge", ship, side=side, target=cell)


def _recharge(state: State, step: Step) -> None:
    state.table.add_markers(target_seat(state.table, step), step.target, -1)


def _drain_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    if table.supply >= 2:
        for cell, enemy in table.fleets[table.mover.other].items():
            if cell[0] == ship[0] and enemy.has_room:
                yield Step("drain", ship, target=cell)


def _drain(state: State, step: Step) -> None:
    state.table.add_markers(state.table.mover.other, step.target, 1)


def _salvage_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    if table.discard:
        yield Step("salvage", ship)


def _salvage(state: State, step: Step) -> None:
    state.hand.append(state.table.discard.pop())


def _block_aims(table: Table, hand: Hand, ship: str) -> Iterator[Step]:
    if table.blanks_left(table.mover) > 0:
        for cell in table.rules.cells:
            if cell not in table.rules.exit_cells and table.is_free(table.mover.other, cell):
                yield Step("block", ship, target=cell)


def _block(state: State, step: Step) -> None:
    table = state.table
    table.scrap(table.mover, step.ship)
    table.blocked[table.mover.other].add(step.target)


class Action(NamedTuple):
    aims: Callable[[Table, Hand, str], Iterator[Step]]
    effect: Callable[[State, Step], None]


ACTIONS: dict[str, Action] = {
    "move": Action(_move_aims, _move),
    Power.SCOUT: Action(_scout_aims, _scout),
    Power.LAUNCH: Action(_launch_aims, _launch),
    Power.TOW: Action(_tow_aims, _move),
    Power.PUSH: Action(_push_aims, _move),
    Power.RECHARGE: Action(_recharge_aims, _recharge),
    Power.DRAIN: Action(_drain_aims, _drain),
    Power.SALVAGE: Action(_salvage_aims, _salvage),
    Power.BLOCK: Action(_block_aims, _block),
}
