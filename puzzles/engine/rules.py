"""Lines of fire, and the verdict on a placement."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cells import Cell, Piece
from .challenge import Challenge, Clue
from .tiles import TURNS, Laid, TileSet

Sea = Mapping[Cell, Piece]


class Verdict(StrEnum):
    BAD_TILE = "bad_tile"
    OFF_BOARD = "off_board"
    OVERLAP = "overlap"
    INCOMPLETE = "incomplete"
    CLUE_MISSED = "clue_missed"
    GOAL_MISSED = "goal_missed"
    SOLVED = "solved"


class Broadside(NamedTuple):
    """One shot, from its ship to the last cell that it reaches."""

    ship: Cell
    end: Cell
    hits: bool


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds, which are empty until the board is full."""

    verdict: Verdict
    broadsides: tuple[Broadside, ...] = ()
    missed_clues: tuple[Clue, ...] = ()
    wrongly_hit: tuple[Cell, ...] = ()
    wrongly_spared: tuple[Cell, ...] = ()

    @property
    def shots(self) -> list[tuple[Cell, Cell]]:
        """Each hit, as shooter and target."""
        return sorted((shot.ship, shot.end) for shot in self.broadsides if shot.hits)


def broadsides(tileset: TileSet, sea: Sea) -> Iterator[Broadside]:
    """Every shot that stays on the board. One that crosses an uncovered cell is no hit yet."""
    for cell, ship in sorted(sea.items()):
        for direction in ship.broadsides:
            end, is_certain = cell, True
            for end in tileset.rays[cell, direction]:
                is_certain &= end in sea
                if end in sea and sea[end].stops_shots:
                    break
            if end != cell:
                yield Broadside(cell, end, is_certain and sea[end].side not in (None, ship.side))


def misfit(challenge: Challenge, placement: Sequence[Laid]) -> Verdict | None:
    """Why these tiles cannot lie on the board together, if they cannot."""
    tileset = challenge.tileset
    ids = {laid.tile for laid in placement}
    if len(ids) < len(placement) or not ids <= {tile.id for tile in tileset.ship_tiles}:
        return Verdict.BAD_TILE
    return clash(tileset, (*challenge.islands, *placement))


def clash(tileset: TileSet, tiles: Sequence[Laid]) -> Verdict | None:
    cover = Counter(cell for laid in tiles for cell in tileset.pieces(laid))
    if not all(map(tileset.holds, cover)):
        return Verdict.OFF_BOARD
    if max(cover.values(), default=0) > 1:
        return Verdict.OVERLAP
    return None


def judge(challenge: Challenge, placement: Sequence[Laid]) -> Judgement:
    if verdict := misfit(challenge, placement):
        return Judgement(verdict)
    if len(placement) < len(challenge.tileset.ship_tiles):
        return Judgement(Verdict.INCOMPLETE)
    sea = challenge.tileset.pieces(*challenge.islands, *placement)
    fired = tuple(broadsides(challenge.tileset, sea))
    hit = {shot.end for shot in fired if shot.hits}
    doomed = {cell for cell, ship in sea.items() if ship.side and challenge.mode.sinks(ship.side)}
    missed = tuple(clue for clue in challenge.clues if sea[clue.cell].side is not clue.side)
    if missed:
        verdict = Verdict.CLUE_MISSED
    else:
        verdict = Verdict.SOLVED if hit == doomed else Verdict.GOAL_MISSED
    return Judgement(
        verdict, fired, missed, tuple(sorted(hit - doomed)), tuple(sorted(doomed - hit))
    )


def turned_in_place(tileset: TileSet, others: Sequence[Laid], laid: Laid) -> Laid | None:
    """The tile at its next turn that fits, as near as can be to where it lay and touching it."""
    before = tileset.pieces(laid).keys()

    def drift(moved: Laid) -> int:
        after = tileset.pieces(moved)
        across = sum(cell.column for cell in after) - sum(cell.column for cell in before)
        down = sum(cell.row for cell in after) - sum(cell.row for cell in before)
        return across**2 + down**2

    shapes = tileset.by_id[laid.tile].shapes
    for turn in ((laid.turn + quarters) % len(TURNS) for quarters in TURNS):
        if shapes[turn] != shapes[laid.turn]:
            places = (Laid(laid.tile, cell, turn) for cell in tileset.cells)
            near = (moved for moved in places if before & tileset.pieces(moved).keys())
            if fitting := [moved for moved in near if not clash(tileset, [*others, moved])]:
                return min(fitting, key=drift)
    return None
