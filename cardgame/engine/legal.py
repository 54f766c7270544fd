"""Which steps are legal, from the open table and the mover's hand alone."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb

from .errors import IllegalStep, Why
from .powers import ACTIONS, Hand, builds
from .steps import Step
from .table import Table

MAX_LISTED = 20_000


def aims(table: Table, hand: Hand) -> Iterator[Step]:
    """Every legal step, with the payment of a build or launch left open."""
    if table.ending:
        return
    if table.turn_markers:
        yield Step("end")
    else:
        if len(hand) < table.rules.hand_limit:
            yield Step("draw")
        yield from builds(table, hand, "build")
    for cell, ship in table.fleets[table.mover].items():
        if not why_idle(table, cell):
            yield from ACTIONS["move"].aims(table, hand, cell)
            yield from ACTIONS[ship.card.power].aims(table, hand, cell)


def legal_steps(table: Table, hand: Hand) -> list[str]:
    """Every legal step, sorted. Past MAX_LISTED, only the first payment of each aim."""
    found = [(aim, cost(table, aim)) for aim in aims(table, hand)]
    total = sum(comb(len(hand) - 1, price) if price else 1 for _, price in found)
    most = 1 if total > MAX_LISTED else None
    ordered = sorted(hand)
    return sorted(
        str(aim._replace(payment=payment))
        for aim, price in found
        for payment in islice(combinations([c for c in ordered if c != aim.card], price), most)
    )


def cost(table: Table, step: Step) -> int:
    return table.cards[step.card].cost if step.card else 0


def why_idle(table: Table, cell: str) -> Why | None:
    """Why the mover's ship on this cell cannot take a marker now, if it cannot."""
    ship = table.fleets[table.mover].get(cell)
    if ship is None:
        return Why.NO_SHIP
    if len(table.turn_markers) > 1 and ship.card.id != table.turn_markers[0]:
        return Why.ONE_SHIP_ONLY
    if not ship.has_room:
        return Why.SHIP_SPENT
    return None if table.supply else Why.NO_MARKERS


def check(table: Table, hand: Hand, step: Step) -> None:
    """Raise IllegalStep unless the step is legal. This never lists payments."""
    if why := _objection(table, hand, step):
        raise IllegalStep(why)


def _objection(table: Table, hand: Hand, step: Step) -> Why | None:
    if table.ending:
        return Why.GAME_OVER
    if step.verb == "end":
        return None if table.turn_markers else Why.NOTHING_TO_END
    if step.verb in ACTIONS:
        if why := why_idle(table, step.ship):
            return why
        if step.verb not in ("move", table.fleets[table.mover][step.ship].card.power):
            return Why.WRONG_POWER
    elif table.turn_markers:
        return Why.ACTIVATING
    if step.verb == "draw":
        return Why.HAND_FULL if len(hand) >= table.rules.hand_limit else None
    if step.verb in ("build", "launch"):
        return _build_objection(table, hand, step)
    return None if step in ACTIONS[step.verb].aims(table, hand, step.ship) else Why.BAD_TARGET


def _build_objection(table: Table, hand: Hand, step: Step) -> Why | None:
    if step.card not in hand:
        return Why.NOT_IN_HAND
    if step.target not in table.rules.exit_cells:
        return Why.NOT_AN_EXIT
    paid = set(step.payment).intersection(hand) - {step.card}
    return None if len(paid) == len(step.payment) == cost(table, step) else Why.WRONG_PAYMENT
