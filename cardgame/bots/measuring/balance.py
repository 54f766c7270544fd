"""What games between equal players say about a deck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from ...engine.cards import Card, Power, Rules
from ...engine.state import State, shuffle
from ...engine.steps import Step
from ...engine.table import Seat
from ...engine.view import View
from .arena import PLAYERS, Estimate, estimate, game, score_of

SCORES = 0.0, 0.5, 1.0

SELDOM = 0.05
"""A card that is built in less than this share of the games in which it is drawn is only money."""


def observe(level: str, rules: Rules, cards: Sequence[Card], seed: str) -> Counter[str]:
    """One game, as counts that add up over many. `Findings` reads them."""
    random = Random(seed)
    users: dict[str, set[Seat]] = {power: set() for power in Power}
    seen, turns = {"game"}, 0
    builds: Counter[str] = Counter()

    def player(view: View, random: Random) -> Step:
        step = PLAYERS[level](view, random)
        users.get(step.verb, set()).add(view.table.mover)
        if step.card:
            seen.add(f"built {step.card}")
            builds["builds"] += 1
            builds["free builds"] += not step.payment
            builds["builds over own"] += view.table.built_over(step) is not None
        return step

    state = State.deal(rules, cards, shuffle(rules, cards, random))
    drawn_by = {card: seat for seat in Seat for card in state.hands[seat]}
    for _ in game(state, (player, player), random):
        drawn_by = {card: seat for seat in Seat for card in state.hands[seat]} | drawn_by
        turns += not state.table.turn_markers
    scores = {seat: score_of(state, seat) for seat in Seat}
    seen |= {f"first {scores[Seat.SOUTH]}", f"turns {turns}"}
    seen |= {f"drew {card} {scores[seat]}" for card, seat in drawn_by.items()}
    seen |= {f"used {power}" for power, seats in users.items() if seats}
    seen |= {
        f"alone {power} {scores[min(seats)]}" for power, seats in users.items() if len(seats) == 1
    }
    return Counter(seen) + builds


class Findings:
    """Each is None until a game has shown it."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = Counter(counts)
        self.games = self.counts["game"]
        self.first_seat = self._score("first")
        self.draws = self._share("first 0.5")
        self.free_builds = self._share("free builds", self.counts["builds"])  # launches too
        self.builds_over_own = self._share("builds over own", self.counts["builds"])

    def _score(self, key: str) -> Estimate | None:
        scores = [score for score in SCORES for _ in range(self.counts[f"{key} {score}"])]
        return estimate(scores) if scores else None

    def _share(self, key: str, among: int | None = None) -> Estimate | None:
        count, total = self.counts[key], self.games if among is None else among
        return estimate([1] * count + [0] * (total - count)) if total else None

    @property
    def lengths(self) -> dict[int, int]:
        """How many games took each number of turns."""
        words = ((key.split(), count) for key, count in self.counts.items())
        return dict(sorted((int(key[1]), count) for key, count in words if key[0] == "turns"))

    def power_use(self, power: Power) -> Estimate | None:
        return self._share(f"used {power}")

    def power_effect(self, power: Power) -> Estimate | None:
        """The score of a player who used it, in games in which the other did not."""
        return self._score(f"alone {power}")

    def card_use_when_drawn(self, card: str) -> Estimate | None:
        drawn = sum(self.counts[f"drew {card} {score}"] for score in SCORES)
        return self._share(f"built {card}", drawn)

    def card_effect(self, card: str) -> Estimate | None:
        """The score of whoever drew it."""
        return self._score(f"drew {card}")

    def seldom_built(self, cards: Sequence[Card]) -> list[Card]:
        uses = ((card, self.card_use_when_drawn(card.id)) for card in cards)
        return [card for card, use in uses if use and use.mean < SELDOM]

    def best_card(self, cards: Sequence[Card]) -> tuple[Card, Estimate] | None:
        """Of many cards one is always lucky, so few games overrate it."""
        effects = [(card, effect) for card in cards if (effect := self.card_effect(card.id))]
        return max(effects, key=lambda pair: pair[1].mean, default=None)
