"""The true state of a game: the open table, both hands and the order of the pile."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .cards import BATTLE, BATTLE_DEPTH, Card, Rules
from .table import Ending, Ship, Table


@dataclass(slots=True, repr=False)
class State:
    table: Table
    hands: tuple[list[str], list[str]]
    pile: list[str]  # top last

    @classmethod
    def deal(cls, rules: Rules, cards: Sequence[Card], pile: Sequence[str]) -> "State":
        """The position after the deal and south's opening draw. `pile` is top first."""
        size = rules.opening_hand
        table = Table(rules, {card.id: card for card in cards}, supply=rules.markers)
        hands = list(pile[:size]), list(pile[size : 2 * size])
        state = cls(table, hands, list(reversed(pile[2 * size :])))
        state._open_turn()
        return state

    def copy(self) -> "State":
        hands = self.hands[0].copy(), self.hands[1].copy()
        return State(self.table.copy(), hands, self.pile.copy())

    @property
    def hand(self) -> list[str]:
        """The mover's hand."""
        return self.hands[self.table.mover]

    def draw(self) -> None:
        card = self.pile.pop()
        self.table.quiet_turns = 0
        if card == BATTLE:
            self.table.ending = Ending.CARD
        else:
            self.hand.append(card)

    def build(self, card: str, exit_cell: str, payment: Sequence[str]) -> None:
        table = self.table
        if exit_cell in table.fleets[table.mover]:
            table.scrap(table.mover, exit_cell)
        for spent in (card, *payment):
            self.hand.remove(spent)
        table.discard += payment
        table.fleets[table.mover][exit_cell] = Ship(table.cards[card])

    def end_turn(self) -> None:
        table = self.table
        table.turn_markers = ()
        if not table.ending and table.quiet_turns >= table.rules.stall_turns:
            table.ending = Ending.STALL
        if not table.ending:
            table.mover = table.mover.other
            self._open_turn()

    def _open_turn(self) -> None:
        self.table.quiet_turns += 1
        if len(self.hand) < self.table.rules.hand_limit:
            self.draw()


def shuffle(rules: Rules, cards: Sequence[Card], random: Random) -> list[str]:
    """A pile, top first, with the battle card among the last six and below the deal."""
    pile = random.sample([card.id for card in cards], len(cards))
    highest = max(len(pile) + 1 - BATTLE_DEPTH, 2 * rules.opening_hand)
    pile.insert(random.randint(highest, len(pile)), BATTLE)
    return pile


def reshuffle(pile: Sequence[str], drawn: int, random: Random) -> list[str]:
    """The pile with all but its first `drawn` cards shuffled, and the battle among the last six."""
    rest = [card for card in pile[drawn:] if card != BATTLE]
    random.shuffle(rest)
    rest.insert(random.randint(max(len(rest) + 1 - BATTLE_DEPTH, 0), len(rest)), BATTLE)
    return [*pile[:drawn], *rest]
