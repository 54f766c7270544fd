"""Why one turn is better than another, in terms of what lies on the table.

The network only gives a number. A reason is the plainest true difference between the two turns.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from math import tanh
from operator import sub
from typing import NamedTuple

from ...engine import battle
from ...engine.cards import BATTLE_DEPTH
from ...engine.play import play
from ...engine.state import State
from ...engine.steps import Step
from ...engine.table import Seat, Table

Strengths = tuple[int, int]
"""The mover's in one column, then the other's."""


class Kind(StrEnum):
    GAVE_UP = auto()
    MISSED = auto()
    RISKED = auto()
    REPLY = auto()
    TOTAL = auto()
    SCRAPPED = auto()
    WEAKER = auto()
    CARDS = auto()
    EXITS = auto()
    MARKERS = auto()
    PLACING = auto()


class Reason(NamedTuple):
    kind: Kind
    column: str = ""
    played: tuple[int, ...] = ()  # what the played turn leaves: strengths, or a count
    better: tuple[int, ...] = ()
    card: str = ""
    can_wait: str = ""  # a column that the played turn did better in, while no battle can come


class Option(NamedTuple):
    """A turn, and the position as its last step leaves it."""

    table: Table
    hand: int
    draws: int
    scrapped: tuple[str, ...]  # the mover's own ships that it built over

    @classmethod
    def of(cls, start: State, steps: Sequence[Step]) -> "Option":
        state, seat, scrapped = start.copy(), start.table.mover, []
        for step in steps:
            if ship := state.table.built_over(step):
                scrapped.append(ship.card.id)
            play(state, step)
        draws = sum(step.verb in ("draw", "scout") for step in steps)
        return cls(state.table, len(state.hands[seat]), draws, tuple(scrapped))


def columns(table: Table, seat: Seat) -> dict[str, Strengths]:
    pairs = zip(battle.strengths(table, seat), battle.strengths(table, seat.other), strict=True)
    return dict(zip(table.rules.letters, pairs, strict=True))


def standing(strengths: Strengths) -> int:
    """1 for a lead, 0 for a level column, and -1 for a lost one."""
    ours, theirs = strengths
    return (ours > theirs) - (ours < theirs)


def _grip(strengths: Strengths) -> float:
    """Strength counts most where a column is close."""
    ours, theirs = strengths
    return tanh((ours - theirs) / 4)


def explain(
    start: State, played: Sequence[Step], better: Sequence[Step], after_reply: Table
) -> Reason:
    """`after_reply` is the table as the match really went on, once the other had answered."""
    options = Option.of(start, played), Option.of(start, better)
    reason = next(_reasons(start, *options, after_reply))
    left, instead = (columns(option.table, start.table.mover) for option in options)
    ceded = [column for column in left if standing(instead[column]) < standing(left[column])]
    if ceded and not reason.column and len(start.pile) > BATTLE_DEPTH:
        return reason._replace(can_wait=ceded[0])
    return reason


def _reasons(start: State, played: Option, better: Option, after_reply: Table) -> Iterator[Reason]:
    """The most telling first."""
    seat = start.table.mover
    before, left, instead, answered = (
        columns(table, seat) for table in (start.table, played.table, better.table, after_reply)
    )
    gains = {column: _grip(instead[column]) - _grip(left[column]) for column in before}
    improved = sorted((one for one in gains if gains[one] > 0), key=lambda one: -gains[one])
    count, count_instead = (sum(map(standing, one.values())) for one in (left, instead))

    if count < 0 and played.draws > better.draws and len(start.pile) <= BATTLE_DEPTH:
        won = battle.score(played.table)
        yield Reason(Kind.RISKED, played=(won[seat], won[seat.other]))
    for column in improved:
        if count_instead >= count and standing(instead[column]) > standing(left[column]):
            is_lost = standing(left[column]) < standing(before[column])
            kind = Kind.GAVE_UP if is_lost else Kind.MISSED
            yield Reason(kind, column, left[column], instead[column])
    for column in improved:
        held = instead[column][0], answered[column][1]
        if min(standing(left[column]), standing(held)) > standing(answered[column]):
            yield Reason(Kind.REPLY, column, answered[column], held)
    if start.table.rules.tie_break and count == count_instead == 0:
        total, total_instead = (
            (totals[seat], totals[seat.other])
            for totals in map(battle.totals, (played.table, better.table))
        )
        if sub(*total_instead) > sub(*total):
            yield Reason(Kind.TOTAL, played=total, better=total_instead)
    if played.scrapped and not better.scrapped:
        yield Reason(Kind.SCRAPPED, card=played.scrapped[0])
    if sum(gains.values()) > 0:
        yield Reason(Kind.WEAKER, improved[0], left[improved[0]], instead[improved[0]])
    kept, kept_instead = _reserves(played, seat), _reserves(better, seat)
    for kind in kept:
        if kept_instead[kind] > kept[kind]:
            yield Reason(kind, played=(kept[kind],), better=(kept_instead[kind],))
    if improved:
        yield Reason(Kind.WEAKER, improved[0], left[improved[0]], instead[improved[0]])
    yield Reason(Kind.PLACING)


def _reserves(option: Option, seat: Seat) -> dict[Kind, int]:
    ships = option.table.fleets[seat].values()
    return {
        Kind.CARDS: option.hand,
        Kind.EXITS: option.table.clear_exits(seat),
        Kind.MARKERS: sum(ship.card.energy - ship.markers for ship in ships),
    }
