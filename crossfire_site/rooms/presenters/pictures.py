"""Small pictures: a puzzle board as it lies, an Armada table with no hands, and a QR code."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from cardgame.engine import battle
from cardgame.engine.table import Seat
from cardgame.models import Match
from cardgame.presenters.cards import faces
from cardgame.selectors.positions import view_of
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.tiles import Laid
from puzzles.presenters.board import board


@lru_cache(maxsize=1024)
def board_picture(puzzle: Puzzle, laid: tuple[Laid, ...] = ()) -> str:
    return render_to_string("puzzles/svg.html#picture", {"board": board(puzzle, laid)})


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    drawing = segno.make_qr(link).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    return mark_safe(drawing)


class Ship(NamedTuple):
    firepower: int
    suit: int


class SmallTable(NamedTuple):
    """North is at the top."""

    names: list[str]
    score: tuple[int, int]
    north: list[list[Ship | None]]
    leads: list[str]  # for each column, the seat that is ahead, if one is
    south: list[list[Ship | None]]


def small_table(match: Match) -> SmallTable:
    table = view_of(match, None).table
    looks, rules = faces(table.cards.values()), table.rules

    def row(seat: Seat, number: int) -> list[Ship | None]:
        ships = (table.fleets[seat].get(f"{letter}{number}") for letter in rules.letters)
        return [Ship(one.card.firepower, looks[one.card.id].suit) if one else None for one in ships]

    from_home = range(1, rules.rows + 1)
    return SmallTable(
        names=match.seat_names,
        score=battle.score(table),
        north=[row(Seat.NORTH, number) for number in from_home],
        leads=["" if one.winner is None else one.winner.word for one in battle.skirmishes(table)],
        south=[row(Seat.SOUTH, number) for number in reversed(from_home)],
    )
