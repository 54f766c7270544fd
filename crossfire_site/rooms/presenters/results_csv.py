"""A room's results as CSV. Its headings are the same in every language, for programs to read."""

import re
from calendar import month_abbr, month_name
from collections.abc import Iterator
from datetime import timedelta

from crossfire_site.core.spreadsheets import write_csv
from puzzles.models import Outcome

from ..models import Room
from ..selectors.rooms import tournament_of
from ..selectors.standings import puzzle_standings, time_of, tournament_standings

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads names in the computer's own old encoding."""

_FRENCH_MONTHS = "janv|févr|mars|avr|mai|juin|juil|août|sept|déc"
_MONTHS = "|".join([*month_abbr[1:], *month_name[1:], _FRENCH_MONTHS])
_READ_AS_A_VALUE = re.compile(
    rf"[\d.,(#$€£＝＋－＠]|(true|false|vrai|faux)$|({_MONTHS})[-/ .]*\d+$", re.IGNORECASE
)
_LATER_FORMULA = re.compile(r'(?<=;)(?=[ "]*[-=+@])')


def results_csv(room: Room) -> str:
    rows = _tournament_rows(room) if room.is_tournament else _puzzle_rows(room)
    return BYTE_ORDER_MARK + write_csv(rows)


def as_text(name: str) -> str:
    """`write_csv` guards a formula at the start. This guards numbers and dates too, and a
    formula after a semicolon, where a French spreadsheet starts a new cell."""
    name = _LATER_FORMULA.sub("'", name)
    return f"'{name}" if _READ_AS_A_VALUE.match(name) else name


def _seconds(time: timedelta | None) -> object:
    return "" if time is None else round(time.total_seconds(), 1)


def _tournament_rows(room: Room) -> Iterator[list[object]]:
    tournament, rounds = tournament_of(room), range(1, room.round + 1)
    each = [
        f"round {number} {name}" for number in rounds for name in ("opponent", "seat", "points")
    ]
    yield ["rank", "name", "status", "points", "buchholz", *each]
    for standing in tournament_standings(tournament):
        place, record = standing.place, standing.record
        row: list[object] = [standing.rank, as_text(place.name), place.status]
        row += [f"{record.points:g}", f"{record.buchholz:g}"]
        games = {game.round: game for game in record.games}
        for game in map(games.get, rounds):
            if game is None:
                row += ["", "", ""]
            elif (opponent := game.opponent_of(place.pk)) is None:
                row += ["", "bye", 1]
            else:
                seat = "south" if game.south == place.pk else "north"
                points = game.result and f"{game.points_of(place.pk):g}"
                row += [as_text(str(tournament.places[opponent])), seat, points]
        yield row


def _puzzle_rows(room: Room) -> Iterator[list[object]]:
    exercises = list(room.exercises.all())
    columns = "outcome", "hints", "seconds"
    each = [f"board {exercise.position} {name}" for exercise in exercises for name in columns]
    yield ["rank", "name", "status", "solved", "seconds", *each]
    for standing in puzzle_standings(room, exercises):
        row: list[object] = [standing.rank, as_text(standing.place.name), standing.place.status]
        row += [standing.points, _seconds(standing.time)]
        for work in standing.work:
            row += [Outcome(work.outcome).word, work.hints, _seconds(time_of(room, work))]
        yield row
