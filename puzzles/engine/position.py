"""A board part of the way through, as a person sees it: what fits, and what fails at a glance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cells import DIRECTIONS, Cell
from .challenge import Challenge, Mode
from .options import Options, Ray, Threat, options_of, shooters
from .reasoning.budget import Budget as Budget
from .tiles import Laid


class Need(StrEnum):
    """Something that every solution provides. Each names the technique that concludes from it."""

    CLUE = "only_ship_for_clue"
    CELL = "only_cover"
    TILE = "last_place"
    SHOOTER = "only_shooter"


class Focus(NamedTuple):
    """One need, of one cell or one tile."""

    need: Need
    cell: Cell | None = None
    tile: str = ""


class Fault(StrEnum):
    """Why a tile cannot lie somewhere. Each names the technique that rules it out."""

    SHOT = "forbidden_shot"
    GAP = "gap"
    CLUE = "clue_cut_off"
    ROOM = "no_room"
    UNHITTABLE = "unhittable"
    WHAT_IF = "what_if"
    SEARCH = "search"


UNMET = {
    Need.CLUE: Fault.CLUE,
    Need.CELL: Fault.GAP,
    Need.TILE: Fault.ROOM,
    Need.SHOOTER: Fault.UNHITTABLE,
}


class Flaw(NamedTuple):
    """One way to lay a tile, and why it fails."""

    laid: Laid
    fault: Fault
    unmet: Focus | None = None  # the need that nothing could meet any more
    forced: tuple[Laid, ...] = ()  # in a what-if: the tiles that would have to follow
    forcing: tuple[Focus, ...] = ()  # and the need that forces each
    ends: tuple["Flaw", ...] = ()  # in a what-if: why each way left to meet that need fails


@dataclass(slots=True)
class Position:
    """`live` is the options that lie there or still fit, clues heeded. Nothing else is assumed."""

    options: Options
    mode: Mode
    budget: Budget
    live: int
    laid: int
    demands: dict[Focus, int]
    truces: tuple[Ray, ...]
    threats: tuple[Threat, ...]
    glances: dict[int, Flaw | None]

    @classmethod
    def of(cls, challenge: Challenge, placement: Iterable[Laid], budget: Budget) -> "Position":
        options = options_of(challenge.tileset)
        clues = {clue.cell for clue in challenge.clues}
        covering = sorted(options.covering.items(), key=lambda item: item[0] not in clues)
        demands = {
            Focus(Need.CLUE if cell in clues else Need.CELL, cell): m for cell, m in covering
        }
        demands |= {Focus(Need.TILE, tile=tile): mask for tile, mask in options.of_tile.items()}
        live = options.opening(challenge)
        demands = {focus: mask & live for focus, mask in demands.items()}
        position = cls(options, challenge.mode, budget, live, 0, demands, (), (), {})
        for laid in (*challenge.islands, *placement):
            position = position.after(options.number[challenge.tileset.canonical(laid)])
        return position

    def after(self, number: int) -> "Position":
        """The position with this option laid."""
        bit, live = 1 << number, self.live & self.options.beside(number)
        duties = self.options.duties[self.mode](number)
        return Position(
            self.options,
            self.mode,
            self.budget,
            live,
            self.laid | bit,
            {focus: mask & live for focus, mask in self.demands.items() if not mask & bit},
            duties.truces + self.truces,
            duties.threats + self.threats,
            {},
        )

    def needs(self) -> Iterator[tuple[Focus, int]]:
        """Each open need, with the options that would meet it."""
        yield from self.demands.items()
        for cell, rays in self.threats:
            if not (able := shooters(self.live, rays)) & self.laid:
                yield Focus(Need.SHOOTER, cell), able

    def glance(self, number: int) -> Flaw | None:
        """What is plainly wrong with laying this option, if anything is."""
        if number not in self.glances:
            self.budget.spend()
            self.glances[number] = self._glance(number)
        return self.glances[number]

    def _glance(self, number: int) -> Flaw | None:
        bit, live = 1 << number, self.live & self.options.beside(number)
        duties = self.options.duties[self.mode](number)
        laid = self.options.laid[number]
        cut_off = None
        for focus, mask in self.demands.items():
            if not mask & live:
                if focus.cell and self._is_hole(focus.cell, number):
                    return Flaw(laid, Fault.GAP, focus)
                cut_off = cut_off or focus
        if _fires(duties.truces + self.truces, self.laid | bit):
            return Flaw(laid, Fault.SHOT)
        if cut_off:
            return Flaw(laid, UNMET[cut_off.need], cut_off)
        for cell, rays in duties.threats + self.threats:
            if not shooters(live, rays):
                return Flaw(laid, Fault.UNHITTABLE, Focus(Need.SHOOTER, cell))
        return None

    def _is_hole(self, cell: Cell, number: int) -> bool:
        """Whether the cell would be walled in on all sides, the plainest fault of all."""
        laid, rays = self.laid | 1 << number, self.options.tileset.rays
        beside = (ray[0] for way in DIRECTIONS if (ray := rays[cell, way]))
        return all(self.options.covering[other] & laid for other in beside)


def _fires(truces: tuple[Ray, ...], laid: int) -> bool:
    for ray in truces:
        for ships, clear, _ in ray:
            if ships & laid:
                return True
            if not clear & laid:
                break
    return False
