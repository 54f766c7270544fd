"""What a deck's box would hold."""

from typing import NamedTuple

from ...engine.cards import Card, Rules
from ...engine.table import Table
from ...engine.view import View


class Box(NamedTuple):
    """House rules may allow any number of markers or blanks. It has only as many as can be used."""

    rules: Rules
    cards: tuple[Card, ...]

    @property
    def markers(self) -> int:
        energies = sorted((card.energy for card in self.cards), reverse=True)
        ships_in_play = 2 * len(self.rules.cells)
        return min(self.rules.markers, sum(energies[:ships_in_play]))

    @property
    def blanks(self) -> int:
        """For each player. An exit cannot be blocked."""
        return min(self.rules.blanks, len(self.rules.cells) - len(self.rules.exit_cells))

    @property
    def ships_with_battle_card(self) -> int:
        """How many are shuffled with it: five, unless the deal would leave fewer."""
        pile = len(self.cards) + 1 - 2 * self.rules.opening_hand
        view = View(Table(self.rules, {}, 0), None, (), (0, 0), pile)
        return pile - view.safe_draws - 1
