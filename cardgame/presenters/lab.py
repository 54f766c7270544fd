"""The balance lab's charts. Each figure is a dot on a line from 0 to 100%, with its interval."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from .. import words
from ..bots.measuring.arena import Estimate
from ..bots.measuring.balance import SELDOM, Findings
from ..engine.cards import Card, Power

BARS = 24


class Dot(NamedTuple):
    """In percent."""

    mean: float
    low: float
    high: float
    band: tuple[float, float]  # what a balanced deck keeps to

    @classmethod
    def of(cls, found: Estimate | None, band: tuple[float, float] = (0, 100)) -> "Dot | None":
        return found and cls(
            round(100 * found.mean, 1), round(100 * found.low, 1), round(100 * found.high, 1), band
        )

    @property
    def is_odd(self) -> bool:
        """Whether its whole interval is outside the band."""
        return self.high < self.band[0] or self.low > self.band[1]

    @property
    def has_band(self) -> bool:
        return self.band != (0, 100)


def charts(found: Findings, cards: Sequence[Card]) -> dict[str, Any]:
    by_card = [
        (
            card.name,
            Dot.of(found.card_use_when_drawn(card.id), (100 * SELDOM, 100)),
            Dot.of(found.card_effect(card.id), (45, 55)),
        )
        for card in cards
    ]
    best = found.best_card(cards)
    return {
        "first_seat": Dot.of(found.first_seat, (47, 53)),
        "draws": Dot.of(found.draws),
        "free_builds": Dot.of(found.free_builds, (0, 45)),
        "builds_over_own": Dot.of(found.builds_over_own, (0, 8)),
        "seldom_built": [card.name for card in found.seldom_built(cards)],
        "best_card": best and (best[0].name, Dot.of(best[1], (0, 55))),
        "blocks": Dot.of(found.power_use(Power.BLOCK)),
        "length": _length(found.lengths),
        "powers": [
            (
                said.name,
                Dot.of(found.power_use(power)),
                Dot.of(found.power_effect(power)),
            )
            for power, said in words.POWERS.items()
            if any(card.power is power for card in cards)
        ],
        "cards": sorted(by_card, key=lambda row: -row[2].mean if row[2] else 0),
    }


def _length(lengths: dict[int, int]) -> dict[str, Any]:
    turns = list(Counter(lengths).elements())
    least, most = min(turns), max(turns)
    step = (most - least) // BARS + 1
    bars = Counter((one - least) // step for one in turns)
    width, tallest = 400 / (max(bars) + 1), max(bars.values())
    return {
        "mean": fmean(turns),
        "margin": 1.96 * pstdev(turns) / sqrt(len(turns)),
        "least": least,
        "most": most,
        "bars": "".join(
            f"M{bar * width:.1f} 60v{-60 * count / tallest:.1f}h{width - 1:.1f}V60z"
            for bar, count in bars.items()
        ),
    }
