"""One look over a board: what it needs, and which ways fail at a glance."""

from collections.abc import Iterator
from functools import cached_property

from ..errors import Budget
from ..options import members
from .fire import duties
from .knowledge import Knowledge
from .steps import Aim, Case, Fault, Need, Reason
from .tables import SHIPS_OF, SURE_SIDE, Spot


class Survey:
    def __init__(self, known: Knowledge, budget: Budget) -> None:
        self.known, self.budget = known, budget
        self.tables = known.tables
        self._reasons: dict[Reason, int] = {}
        self._pockets: dict[int, list[Reason]] = {}
        self._seen = self._standing = self._explained = 0
        self.ruled_out: dict[int, tuple[Case, ...] | None] = {}  # kept for `cases.rule_out`

    @cached_property
    def demands(self) -> list[tuple[Need, int]]:
        """The needs that concern no shot, each with its ways."""
        known, tables = self.known, self.tables
        demands = []
        for spot in known.outlines:
            demands.append((Need(Aim.OUTLINE, tables.cells_in(spot.area)), spot.options))
        for cell in members(known.free):
            side = SURE_SIDE.get(known.noted[cell])
            need = Need(Aim.CLUE if side else Aim.CELL, (tables.cells[cell],), "", side)
            demands.append((need, tables.covering[cell]))
        for tile, options in tables.options.of_tile.items():
            demands.append((Need(Aim.TILE, (), tile), options))
        for line in known.lines:
            ways = 0
            for cell in members(tables.area(line.cells)):
                ways |= tables.showing(cell, SHIPS_OF[line.side])
            demands.append((Need(Aim.LINE, tuple(sorted(line.cells)), "", line.side), ways))
        return [(need, ways & known.live) for need, ways in demands if not ways & known.laid]

    @cached_property
    def needs(self) -> list[tuple[Need, int]]:
        """Every open need with its ways, the narrowest first."""
        known, needs = self.known, self.demands.copy()
        for cell in self._ships:
            for need, ways, _ in duties(self.tables, known.mode, known.view, cell):
                if not ways & known.laid:
                    needs.append((need, ways & known.live))
        return sorted(needs, key=lambda need: need[1].bit_count())

    def ways_to(self, need: Need) -> int:
        return dict(self.needs)[need]

    @cached_property
    def _ships(self) -> list[int]:
        return [cell for cell, bits in enumerate(self.known.view) if bits in SURE_SIDE]

    def reasons(self, ways: int) -> Iterator[tuple[Reason, int]]:
        """All that is plainly wrong with these options, each with those that it is wrong with."""
        for number in members(ways & ~self._explained):
            self.budget.spend()
            live = self._live_beside(number)
            unmet = (need for need, options in self.demands if not options & live)
            for reason in (
                *self._pocket(self.tables.spot_of[number]),
                *(Reason(Fault.UNMET, need=need) for need in unmet),
                *self._faults_of_fire(number, live),
            ):
                self._reasons[reason] = self._reasons.get(reason, 0) | 1 << number
        self._explained |= ways
        return ((reason, some & ways) for reason, some in self._reasons.items() if some & ways)

    def standing(self, ways: int) -> int:
        """Those of these options that nothing is plainly wrong with."""
        unseen = ways & ~self._seen
        while unseen:
            unseen &= ~self._judge(unseen.bit_length() - 1)
        return ways & self._standing

    def _judge(self, number: int) -> int:
        """Look at one option, and return all those that this settles."""
        self.budget.spend()
        spot, judged = self.tables.spot_of[number], 1 << number
        if self._pocket(spot):
            judged = spot.options
        else:
            live = self._live_beside(number)
            if unmet := next((need for need, ways in self.demands if not ways & live), None):
                if unmet.aim is not Aim.LINE:  # another turn may put a ship in the line
                    judged = self.tables.turns[number]
            elif not any(self._faults_of_fire(number, live)):
                self._standing |= judged
        self._seen |= judged
        return judged

    def standing_spots(self, ways: int) -> Iterator[Spot]:
        """The outlines in which one of these options stands. It looks no further than it must."""
        for spot in self.tables.spots(ways):
            within = ways & spot.options
            while not within & self._standing and (unseen := within & ~self._seen):
                self._judge(unseen.bit_length() - 1)
            if within & self._standing:
                yield spot

    def _live_beside(self, number: int) -> int:
        return self.known.beside(self.tables.spot_of[number]) & self.tables.options.beside(number)

    def _faults_of_fire(self, number: int, live: int) -> Iterator[Reason]:
        known, tables = self.known, self.tables
        view, ships = known.view.copy(), self._ships
        for cell, bit in tables.pieces[number]:
            if bit in SURE_SIDE and view[cell] not in SURE_SIDE:
                ships = [cell, *ships]
            view[cell] = bit
        for cell in ships:
            for _, ways, reason in duties(tables, known.mode, view, cell):
                if not ways & live:
                    yield reason

    def _pocket(self, spot: Spot) -> list[Reason]:
        """The smallest part that this outline walls off, of a size that no tiles add up to."""
        if spot.area not in self._pockets:
            known, tables, found = self.known, self.tables, []
            if spot.area & known.free:
                sums = tables.sums(known.spare_beside(spot))
                regions = tables.regions(known.free & ~spot.area)
                if odd := [area for area in regions if not sums >> area.bit_count() & 1]:
                    found = [Reason(Fault.POCKET, tables.cells_in(min(odd, key=int.bit_count)))]
            self._pockets[spot.area] = found
        return self._pockets[spot.area]
