"""Choosing a course of tactics from all that were found, and putting it in order."""

from collections import Counter
from collections.abc import Sequence

from ..engine.cards import Power
from .ideas import with_ideas
from .mining import Find
from .tactic import Tactic

COLUMN_POWERS = Power.TOW, Power.PUSH, Power.LAUNCH, Power.RECHARGE, Power.SALVAGE, Power.BLOCK
"""Those that can change a column in the turn of their use.

A recharge lets a spent ship act, and a salvage gives a launch its card or its payment. A drain
tells only in the opponent's turn, and a solution never scouts.
"""

COURSE = {1: 30, 2: 60, 3: 30}
"""How many tactics there are of each number of steps."""


class TooFewFinds(ValueError):
    """The games did not hold a whole course."""


def choose(finds: Sequence[Find]) -> list[Find]:
    chosen: list[Find] = []
    # A game gives one tactic at most, and the longest are the scarcest, so they choose first.
    for length in sorted(COURSE, reverse=True):
        left = [find for find in finds if len(find.verbs) == length]
        left = [find for find in left if not any(_are_alike(find, one) for one in chosen)]
        stage: list[Find] = []
        while len(stage) < COURSE[length]:
            if not left:
                raise TooFewFinds(f"{len(stage)} of the {COURSE[length]} {length}-step tactics")
            stage.append(_most_unlike(stage, left))
            left = [find for find in left if not _are_alike(find, stage[-1])]
        chosen += stage
    return chosen


def _most_unlike(stage: Sequence[Find], left: Sequence[Find]) -> Find:
    """The best of those whose powers, then verbs, then ships, the stage has least of."""
    themes = Counter(_theme(find) for find in stage)
    verbs = Counter(find.verbs for find in stage)
    ships = Counter(find.ships for find in stage)

    def rank(find: Find) -> tuple[int, ...]:
        return themes[_theme(find)], verbs[find.verbs], ships[find.ships], *_flaws(find)

    return min(left, key=rank)


def _theme(find: Find) -> frozenset[str]:
    return frozenset(find.needs or {"build" if "build" in find.verbs else "move"})


def _are_alike(one: Find, other: Find) -> bool:
    return one.game == other.game or one.solution == other.solution


def _flaws(find: Find) -> tuple[bool, bool, int]:
    """A good one needs each power that it shows, weakens no fleet, and hides its point."""
    has_idle_power = any(power in find.verbs and power not in find.needs for power in Power)
    return has_idle_power, find.gain < 0, -find.quiet_steps


def check_powers(chosen: Sequence[Find]) -> None:
    for power in COLUMN_POWERS:
        if not any(power in find.needs for find in chosen):
            raise TooFewFinds(f"no tactic that needs {power}")


def in_order(chosen: Sequence[Find]) -> list[Tactic]:
    return [
        with_ideas(Tactic(number, find.key, find.record, find.solution))
        for number, find in enumerate(sorted(chosen, key=_difficulty), 1)
    ]


def _difficulty(find: Find) -> tuple[int, int, int, int]:
    """By steps. Then powers and steps that seem to gain nothing are what people overlook."""
    return len(find.verbs), len(find.needs) + find.quiet_steps, find.choices, find.game
