"""The gap between two turns, as they are and in a trial. This is the coach's use of numpy."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from random import Random

import numpy as np

from ...engine.cards import BATTLE_DEPTH
from ...engine.play import MARKERS_A_TURN
from ...engine.steps import Step
from ...engine.table import Table
from ...engine.view import View
from ..network import steps
from ..network.batch import Batch
from ..network.equipment import EMPTY, Array
from ..network.layers import shipped
from ..network.lookahead import WIDTH, candidates, end_of, play_on
from ..network.search import Forbids, search
from ..planning import typical
from .causes import Ban, Trial

GUESSES = 16
MAX_REPLIES = 40
NEARLY_AS_GOOD = 0.08
NEEDS_A_CARD = steps.BUILD, steps.LAUNCH, steps.DRAW, steps.SCOUT


class Scales:
    """Every weighing deals the same guesses of the hidden cards, so that luck cancels."""

    def __init__(
        self, view: View, played: Sequence[Step], better: Sequence[Step], seed: int = 0
    ) -> None:
        self.view, self.turns, self.seed = view, (played, better), seed
        self.ends = self._ends(view)
        self.scores = self._scores(Batch.join(self.ends))
        gaps = self.scores[1] - self.scores[0]
        self.gap = float(gaps.mean())
        self.error = float(gaps.std(ddof=1)) / sqrt(GUESSES)

    def _ends(self, view: View) -> list[Batch]:
        start = Batch.of([typical(view)])
        return [end_of(start, turn) for turn in self.turns]

    def _scores(self, ends: Batch, forbids: Forbids | None = None) -> Array:
        return play_on(ends, Random(self.seed), GUESSES, forbids)[0]

    def share_gone(self, trial: Trial) -> float:
        """How much of the gap goes in the trial. 1 is all of it."""
        played, better = self.scores
        if trial.bans:
            played, better = self._scores(Batch.join(self.ends), _forbidding(trial.bans))
        elif trial.has_respite:
            played, better = self._scores(Batch.join(self._ends(_with_longer_pile(self.view))))
        elif trial.better:
            changed = _with_cards(
                _with_fleets(self.ends[1], trial.better), trial.unbuilt, trial.paid
            )
            (better,) = self._scores(changed)
        elif trial.played:
            (played,) = self._scores(_with_fleets(self.ends[0], trial.played))
        else:
            (played,) = self._scores(_with_cards(self.ends[0], trial.given_back, (), trial.draws))
        return 1 - float((better - played).mean()) / self.gap


def good_replies(view: View, played: Sequence[Step]) -> list[tuple[Step, ...]]:
    """The best first, of those that need no hidden card. The player could have seen them coming."""
    batch = end_of(Batch.of([typical(view)]), played)
    batch.pass_turn()
    tree = search(shipped(), batch, WIDTH, forbids=_needs_a_card)
    floor = tree.values.max() - NEARLY_AS_GOOD
    return [
        line
        for line, node in candidates(tree, MAX_REPLIES).items()
        if tree.values[node] >= floor
        and not any(steps.VERBS.index(step.verb) in NEEDS_A_CARD for step in line)
    ]


def _needs_a_card(batch: Batch, table: Array) -> Array:
    return np.isin(table[:, steps.VERB], NEEDS_A_CARD)


def _forbidding(bans: Sequence[Ban]) -> Forbids:
    return lambda batch, table: np.any([_is_banned(ban, batch, table) for ban in bans], axis=0)


def _is_banned(ban: Ban, batch: Batch, table: Array) -> Array:
    equipment, verbs = batch.equipment, table[:, steps.VERB]
    is_banned = np.isin(verbs, [steps.VERBS.index(verb) for verb in ban.verbs])
    sources, targets = table[:, steps.SOURCE], table[:, steps.TARGET]
    if ban.card:
        is_banned &= batch.grid[table[:, steps.ROW], sources] == equipment.numbers[ban.card]
    if ban.column:
        column = equipment.rules.letters.index(ban.column)
        is_banned &= equipment.column[targets] == column
        is_haul = np.isin(verbs, (steps.MOVE, steps.TOW))
        is_banned &= ~is_haul | (equipment.column[sources] != column)
    return is_banned


def _with_longer_pile(view: View) -> View:
    """The lowest discards go back into the pile. The top ones stay, for a salvage."""
    table = view.table.copy()
    count = max(min(BATTLE_DEPTH, len(table.discard) - MARKERS_A_TURN), 0)
    del table.discard[:count]
    return replace(view, table=table, pile=view.pile + count)


def _with_fleets(end: Batch, table: Table) -> Batch:
    end, equipment = end.take(np.array([0])), end.equipment
    for (seat, cell), spot in equipment.spots.items():
        ship = table.fleets[seat].get(cell)
        empty = equipment.blank if cell in table.blocked[seat] else EMPTY
        end.grid[0, spot] = equipment.numbers[ship.card.id] if ship else empty
        end.energy[0, spot] = max(ship.card.energy - ship.markers, 0) if ship else 0
    return end


def _with_cards(end: Batch, gained: Sequence[str], lost: Sequence[str], draws: int = 0) -> Batch:
    end, numbers = end.take(np.array([0])), end.equipment.numbers
    hand = end.hands[0, end.mover]
    hand[[numbers[card] for card in gained]] = True
    hand[[numbers[card] for card in lost]] = False
    end.hand_sizes[0, end.mover] = hand.sum() + end.unseen[0]
    for _ in range(draws):
        end.draw(np.flatnonzero(end.alive > 0))
    return end
