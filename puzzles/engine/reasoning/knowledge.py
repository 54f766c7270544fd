"""What can be read off a board: its clues, tiles and marks. Nothing else is ever assumed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ..challenge import Challenge, Mode
from ..marks import Berth, CellMark, Mark, Outline, Somewhere
from ..options import members
from ..tiles import Laid
from .steps import Step
from .tables import ANYTHING, SHIPS_OF, Spot, Tables, bits_of, tables_of


@dataclass(frozen=True)
class Knowledge:
    tables: Tables
    mode: Mode
    live: int  # the options that lie on the board, or fit it and agree with its clues and marks
    laid: int
    free: int  # the cells under no tile and in no outline
    noted: tuple[int, ...]  # for each cell, what its clue, mark or tile allows there
    spare: tuple[int, ...]  # for each shape, how many tiles have neither a place nor an outline
    outlines: tuple[Spot, ...] = ()  # those that hold no tile yet
    lines: tuple[Somewhere, ...] = ()

    @classmethod
    def of(
        cls, challenge: Challenge, placement: Iterable[Laid] = (), marks: Iterable[Mark] = ()
    ) -> "Knowledge":
        tables = tables_of(challenge.tileset)
        size = len(tables.cells)
        known = cls(
            tables,
            challenge.mode,
            live=tables.options.all,
            laid=0,
            free=(1 << size) - 1,
            noted=(ANYTHING,) * size,
            spare=tables.tiles_of_shape,
        )
        for cell, side in challenge.clues:
            known = known.with_note(tables.index[cell], SHIPS_OF[side])
        for laid in (*challenge.islands, *placement):
            known = known.with_tile(known.number(laid))
        return known.with_marks(marks)

    def number(self, laid: Laid) -> int:
        return self.tables.options.number[self.tables.tileset.canonical(laid)]

    def options(self, ways: Iterable[Laid]) -> int:
        return sum(1 << self.number(way) for way in ways)

    def filling(self, mark: Outline | Berth) -> tuple[Laid, ...]:
        """The ways that are left to fill an outline."""
        return self.ways(self.with_marks([mark]).live & self.tables.spot_on[mark.cells].options)

    def ways(self, options: int) -> tuple[Laid, ...]:
        return tuple(self.tables.options.laid[number] for number in members(options))

    @property
    def is_complete(self) -> bool:
        return not self.free and not self.outlines

    @property
    def is_bare(self) -> bool:
        """Whether no clue or mark is left in the open."""
        is_noted = any(self.noted[cell] != ANYTHING for cell in members(self.free))
        return not is_noted and not self.outlines

    @cached_property
    def view(self) -> list[int]:
        """For each cell, what may stand there. An outline shows what its tiles have in common."""
        view = [bits & self.tables.on_ship_tiles or bits for bits in self.noted]
        for spot in self.outlines:
            for cell in members(spot.area):
                view[cell] = 0
            for number in members(spot.options & self.live):
                for cell, bit in self.tables.pieces[number]:
                    view[cell] |= bit
        return view

    @cached_property
    def settled(self) -> int:
        """The options that are laid, or lie in an outline."""
        return sum(spot.options for spot in self.outlines) | self.laid

    def beside(self, spot: Spot) -> int:
        """The options that are still live once some tile has this outline."""
        live = self.live & ~spot.clashing
        if spot.area & self.free and self.spare[spot.shape] == 1:
            live &= ~self.tables.of_shape[spot.shape] | spot.options | self.settled
        return live

    def spare_beside(self, spot: Spot) -> tuple[int, ...]:
        spare = list(self.spare)
        spare[spot.shape] -= 1
        return tuple(spare)

    def with_outline(self, spot: Spot, tile: str = "") -> "Knowledge":
        known = self
        if spot.area & self.free:
            known = replace(
                self,
                live=self.beside(spot),
                free=self.free & ~spot.area,
                spare=self.spare_beside(spot),
                outlines=(*self.outlines, spot),
            )
        if tile:  # it lies nowhere else, and no other tile lies here
            elsewhere_or_other = self.tables.options.of_tile[tile] ^ spot.options
            known = replace(known, live=known.live & ~elsewhere_or_other)
        return known

    def with_tile(self, number: int) -> "Knowledge":
        spot = self.tables.spot_of[number]
        noted = list(self.noted)
        for cell, bit in self.tables.pieces[number]:
            noted[cell] = bit
        return replace(
            self,
            live=self.beside(spot) & self.tables.options.beside(number),
            laid=self.laid | 1 << number,
            free=self.free & ~spot.area,
            noted=tuple(noted),
            spare=self.spare_beside(spot) if spot.area & self.free else self.spare,
            outlines=tuple(other for other in self.outlines if other is not spot),
        )

    def with_note(self, cell: int, bits: int) -> "Knowledge":
        noted = list(self.noted)
        noted[cell] &= bits
        barred = self.tables.showing(cell, ANYTHING ^ bits)
        return replace(self, live=self.live & ~barred, noted=tuple(noted))

    def with_marks(self, marks: Iterable[Mark]) -> "Knowledge":
        known, tables = self, self.tables
        for mark in marks:
            match mark:
                case CellMark():
                    known = known.with_note(tables.index[mark.cell], bits_of(mark.pieces))
                case Outline():
                    known = known.with_outline(tables.spot_on[mark.cells], mark.tile)
                case Berth():
                    known = known.with_outline(tables.spot_on[mark.cells])
                case Somewhere():
                    known = replace(known, lines=(*known.lines, mark))
        return known

    def outline_of(self, options: int) -> Outline | Berth:
        """The mark for some options that share an outline."""
        tiles = {laid.tile for laid in self.ways(options)}
        cells = next(self.tables.spots(options)).cells
        return Outline(tiles.pop(), cells) if len(tiles) == 1 else Berth(cells)

    def supposing(self, options: int) -> "Knowledge":
        """With one option laid, or else with the outline that several share."""
        if options.bit_count() == 1:
            return self.with_tile(options.bit_length() - 1)
        return self.with_marks([self.outline_of(options)])

    def after(self, step: Step) -> "Knowledge":
        known = self.with_tile(self.number(step.place)) if step.place else self
        return known.with_marks(step.marks)
