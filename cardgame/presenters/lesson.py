"""What the guided match says next, from what the player has done so far."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ..engine.cards import Card, Power
from ..engine.legal import aims
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import Played, View
from ..words import ship_name


def tip(view: View, played: Sequence[Played]) -> str:
    steps = [one.step for one in played if one.seat is view.seat]
    done = {step.verb for step in steps}
    if view.table.ending:
        return _("That is the whole game. A full match has about twice the cards.")
    if not view.safe_draws:
        return _(
            "The battle can come with any draw now. Each column is fought on its own, and the "
            "ringed number marks who leads it. Lead more columns than your opponent."
        )
    legal = _aims(view)
    can_build = any(aim.verb == "build" for aim in legal)
    if can_build and ("build" not in done or not view.table.fleets[view.seat or 0]):
        return _(
            "You win by leading more columns at the end. First, build: choose a "
            "card with a green dot, then a cell. The number in its white box is its cost in cards."
        )
    if "move" not in done and any(aim.verb == "move" for aim in legal):
        return _(
            "Now move. Choose your ship, then a dotted cell. Its arrows show its ways, and each "
            "step uses up one of its dots. Moving clears the exit, and reaches the outer columns."
        )
    if done.isdisjoint(Power) and (aim := next((a for a in legal if a.verb in tuple(Power)), None)):
        return _(
            "Now try a power. Choose %(ship)s, then press its Use button. "
            "Its card says what the power does."
        ) % {"ship": ship_name(view.table.fleets[view.seat or 0][aim.ship].card)}
    if "move" not in done or done.isdisjoint(Power):
        return _way_on(legal)
    if not any(step.payment for step in steps) and (card := _card_with_a_cost(view)):
        return _(
            "Some ships have a cost. At the start of a turn, build %(ship)s: choose it, then an "
            "exit, then the cards that you discard to pay for it."
        ) % {"ship": ship_name(card)}
    return _(
        "You know the moves. Ships of one colour in a column earn +1, and mixed colours −1. "
        "Build up a lead in three columns before the pile runs low."
    )


def _way_on(legal: Sequence[Step]) -> str:
    """For a learner whose ships cannot yet do what is next to learn."""
    if Step("end") in legal:
        return _("Your ships have nothing new to show you in this turn. End it when you like.")
    if any(aim.verb == "build" for aim in legal):
        return _("Your ships have nothing new to show you yet. Build another.")
    return _("You cannot pay for any ship yet. Draw a card.")


def _aims(view: View) -> list[Step]:
    """What the learner can do now, or could if it were their turn."""
    table = view.table.copy()
    if not view.is_my_turn:
        table.mover, table.turn_markers = view.seat or Seat.SOUTH, ()
    return sorted(aims(table, view.hand))


def _card_with_a_cost(view: View) -> Card | None:
    """The cheapest that the hand can pay for."""
    held = (view.table.cards[card] for card in view.hand)
    payable = [card for card in held if 0 < card.cost < len(view.hand)]
    return min(payable, key=lambda card: card.cost, default=None)
