"""A step put together by pointing at one thing after another.

Each thing has a name: `card:S04`, `own:c1`, `enemy:b2`, or `power`, `draw` and `end`. A step is
a path of them, followed by the cards that pay for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .legal import aims, cost
from .steps import ENEMY, OWN, Step
from .table import Ship
from .view import View

POWER = "power"
Path = tuple[str, ...]


def card_name(card: str) -> str:
    return f"card:{card}"


def cell_name(cell: str, on_enemy_grid: bool = False) -> str:
    return f"{ENEMY if on_enemy_grid else OWN}:{cell}"


def path_of(step: Step) -> Path:
    def names() -> Iterator[str]:
        if step.ship:
            yield cell_name(step.ship)
            if step.verb != "move":
                yield POWER
        if step.card:
            yield card_name(step.card)
        for cell in filter(None, (step.source, step.target)):
            yield cell_name(cell, step.on_enemy_grid)

    return tuple(names()) or (step.verb,)


@dataclass(frozen=True)
class Draft:
    """The things pointed at so far. They always lead on to some legal step."""

    view: View
    paths: dict[Path, Step]
    chosen: Path = ()

    @classmethod
    def of(cls, view: View, names: Sequence[str] = ()) -> "Draft":
        """Follow the names for as long as they make sense."""
        legal = aims(view.table, view.hand) if view.is_my_turn else ()
        draft = cls(view, {path_of(aim): aim for aim in legal})
        for name in names:
            if name not in draft.choices:
                break
            draft = draft.then(name)
        return draft

    def then(self, name: str) -> "Draft":
        return Draft(self.view, self.paths, (*self.chosen, name))

    @cached_property
    def aim(self) -> Step | None:
        """The step, once it is aimed, with as much of its payment as is chosen."""
        for length in range(1, len(self.chosen) + 1):
            if aim := self.paths.get(self.chosen[:length]):
                return aim._replace(
                    payment=tuple(n.partition(":")[2] for n in self.chosen[length:])
                )
        return None

    @property
    def actor(self) -> Ship:
        """The ship that takes the marker, if the draft starts with one."""
        table = self.view.table
        return table.fleets[table.mover][self.chosen[0].partition(":")[2]]

    @property
    def owed(self) -> int:
        return cost(self.view.table, self.aim) - len(self.aim.payment) if self.aim else 0

    @property
    def step(self) -> Step | None:
        """The whole step, if nothing is left to choose."""
        return None if self.owed else self.aim

    @cached_property
    def choices(self) -> frozenset[str]:
        if self.aim:
            payable = map(card_name, self.view.hand) if self.owed else ()
            return frozenset(payable).difference(self.chosen)
        depth = len(self.chosen)
        return frozenset(path[depth] for path in self.paths if path[:depth] == self.chosen)
