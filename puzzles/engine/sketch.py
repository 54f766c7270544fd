"""A challenge in the making. Islands may be missing, and ship tiles laid as a solution."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import notation
from .cells import Cell, Side
from .challenge import Challenge, Clue, Mode
from .errors import InvalidInput
from .rules import Verdict, clash, judge, turned_in_place
from .tiles import TURNS, Laid, TileSet


@dataclass(frozen=True)
class Sketch:
    tileset: TileSet
    mode: Mode = Mode.PEACE
    laid: tuple[Laid, ...] = ()
    clues: tuple[Clue, ...] = ()
    tray_turns: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ids = [laid.tile for laid in self.laid]
        if len(set(ids)) < len(ids) or not self.tileset.by_id.keys() >= set(ids):
            raise InvalidInput("a tile is unknown, or laid twice")
        if clash(self.tileset, self.laid):
            raise InvalidInput("a tile sticks out, or overlaps another")
        if not all(self.tileset.holds(clue.cell) for clue in self.clues):
            raise InvalidInput("a clue is off the board")

    @classmethod
    def of(cls, challenge: Challenge) -> "Sketch":
        return cls(challenge.tileset, challenge.mode, challenge.islands, challenge.clues)

    @classmethod
    def read(cls, tileset: TileSet, value: Any) -> "Sketch":
        turns = value.get("turns", {}) if isinstance(value, dict) else None
        if not isinstance(turns, dict) or any(turn not in TURNS for turn in turns.values()):
            raise InvalidInput("this is not a board")
        return cls(
            tileset,
            notation.read_mode(value.get("mode")),
            notation.read_placement(value.get("laid", []), "laid"),
            tuple(notation.read_clues(value.get("clues"))),
            {tile: int(turn) for tile, turn in turns.items()},
        )

    def write(self) -> dict[str, Any]:
        return {
            "mode": self.mode.value,
            "laid": notation.write_placement(self.laid),
            "clues": {side: [c.cell.name for c in self.clues if c.side is side] for side in Side},
            "turns": dict(self.tray_turns),
        }

    @property
    def islands(self) -> tuple[Laid, ...]:
        return tuple(laid for laid in self.laid if self.tileset.by_id[laid.tile].is_island)

    @property
    def ships(self) -> tuple[Laid, ...]:
        ships = set(self.laid).difference(self.islands)
        return tuple(sorted(map(self.tileset.canonical, ships)))

    @property
    def challenge(self) -> Challenge | None:
        """Once every island is laid."""
        if len(self.islands) < len(self.tileset.islands):
            return None
        return Challenge(self.tileset, self.mode, self.islands, self.clues)

    @property
    def is_full(self) -> bool:
        return len(self.laid) == len(self.tileset.tiles)

    @property
    def met(self) -> Challenge | None:
        """The challenge with no clues that a full board solves, if it meets any mode."""
        bare = (Challenge(self.tileset, mode, self.islands) for mode in Mode if self.is_full)
        return next((one for one in bare if judge(one, self.ships).verdict is Verdict.SOLVED), None)

    def without_ships(self) -> "Sketch":
        return replace(self, laid=self.islands)

    def lay(self, laid: Laid) -> "Sketch":
        """An island clears the clues that it lands on."""
        moved = replace(self, laid=(*self._others(laid.tile), laid))
        land = self.tileset.pieces(*moved.islands)
        return replace(moved, clues=tuple(clue for clue in self.clues if clue.cell not in land))

    def lift(self, tile: str, turn: int) -> "Sketch":
        return replace(self, laid=self._others(tile), tray_turns={**self.tray_turns, tile: turn})

    def turn_of(self, tile: str) -> int:
        return {**self.tray_turns, **{one.tile: one.turn for one in self.laid}}.get(tile, 0)

    def turn(self, tile: str) -> "Sketch":
        """A laid tile takes its next turn that fits. If none does, it goes to the tray."""
        for laid in self.laid:
            if laid.tile == tile:
                if turned := turned_in_place(self.tileset, self._others(tile), laid):
                    return self.lay(turned)
                if len(set(self.tileset.by_id[tile].shapes)) == 1:
                    return self
        return self.lift(tile, (self.turn_of(tile) + 1) % len(TURNS))

    def next_clue(self, cell: Cell) -> "Sketch":
        """From no clue to an anchor, to a skull, and back to none."""
        after = {None: Side.NAVY, Side.NAVY: Side.PIRATE}.get(dict(self.clues).get(cell))
        others = [clue for clue in self.clues if clue.cell != cell]
        return replace(self, clues=(*others, *([Clue(cell, after)] if after else [])))

    def _others(self, tile: str) -> tuple[Laid, ...]:
        return tuple(laid for laid in self.laid if laid.tile != tile)
