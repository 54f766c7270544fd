"""Looking through the steps of one turn."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..engine.cards import Card, Power
from ..engine.legal import aims
from ..engine.play import apply
from ..engine.state import State
from ..engine.steps import Step
from .forecast import Forecast, phase_of

Judge = Callable[[State], float]
"""How good a position is for the planner, once their turn is over."""

END = Step("end")


class Plan(NamedTuple):
    value: float
    steps: tuple[Step, ...]  # without a closing `end`
    is_open: bool  # whether the turn could go on


def worth(card: Card) -> float:
    """How much a card is missed when it goes to pay for another."""
    brings_cards = card.power in (Power.SCOUT, Power.SALVAGE)
    per_marker = 0.6 if brings_cards else 0.2
    return card.firepower - card.cost + per_marker * card.energy + 0.05 * len(card.lights)


def paid_steps(state: State) -> Iterator[Step]:
    """Every legal step but `end`, each build paid with the cards least missed, the worst on top."""
    cards = state.table.cards
    spare = sorted(state.hand, key=lambda card: (worth(cards[card]), card))
    for aim in aims(state.table, state.hand):
        if aim.card and (cost := cards[aim.card].cost):
            payment = [card for card in spare if card != aim.card][cost - 1 :: -1]
            yield Step(aim.verb, aim.ship, aim.card, "", "", aim.target, tuple(payment))
        elif aim.verb != "end" and aim.source != (aim.ship if aim.verb == "tow" else None):
            yield aim  # towing oneself is only a move


def closed(state: State) -> State:
    """The position once the turn is ended, if it is still open."""
    if state.table.turn_markers:
        state = state.copy()
        apply(state, END)
    return state


def extensions(state: State, steps: tuple[Step, ...], judge: Judge) -> Iterator[Plan]:
    """The plans that are one step longer."""
    state = state.copy()
    for step in steps:
        apply(state, step)
    for step in paid_steps(state):
        after = state.copy()
        apply(after, step)
        if is_open := bool(after.table.turn_markers):
            apply(after, END)
        yield Plan(judge(after), (*steps, step), is_open)


def plans(state: State, judge: Judge, width: int) -> list[Plan]:
    """Ways to finish the turn, best first. Only the `width` best at each depth are taken further.

    With a width of 0 they are single steps.
    """
    found = [Plan(judge(closed(state)), (), True)] if state.table.turn_markers else []
    frontier = [Plan(0, (), True)]
    while frontier:
        longer = [longer for plan in frontier for longer in extensions(state, plan.steps, judge)]
        found += longer
        frontier = _best_first([plan for plan in longer if plan.is_open])[:width] if width else []
    return _best_first(found)


def forecast_plans(state: State, forecast: Forecast, width: int) -> list[Plan]:
    seat, phase, pile = state.table.mover, phase_of(state), len(state.pile)
    return plans(state, lambda after: forecast.score(after, seat, phase, pile), width)


def _best_first(found: list[Plan]) -> list[Plan]:
    return sorted(found, key=attrgetter("value"), reverse=True)


def up_to_a_scout(steps: Sequence[Step]) -> tuple[Step, ...]:
    """What follows a scout depends on the card that it draws."""
    scouts = (index + 1 for index, step in enumerate(steps) if step.verb == "scout")
    return tuple(steps[: next(scouts, None)])


def first_step(plan: Plan) -> Step:
    return plan.steps[0] if plan.steps else END
