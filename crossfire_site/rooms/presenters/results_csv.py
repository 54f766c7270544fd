"""A room's results as CSV. Programs read the English, so its new columns go at the end."""

from collections.abc import Iterator

from django.utils.translation import pgettext, pgettext_lazy

from puzzles.models import Outcome

from ..engine.scores import Game
from ..models import Room
from ..selectors.rooms import Tournament, tournament_of
from ..selectors.standings import Standing, tournament_standings
from .spreadsheet import as_text, plain, spreadsheet
from .work import Grid

VALUES = {
    "in": pgettext_lazy("CSV", "in"),
    "sitting_out": pgettext_lazy("CSV", "sitting_out"),
    "left": pgettext_lazy("CSV", "left"),
    "south": pgettext_lazy("CSV", "south"),
    "north": pgettext_lazy("CSV", "north"),
    "unsolved": pgettext_lazy("CSV", "unsolved"),
    "aided": pgettext_lazy("CSV", "aided"),
    "hinted": pgettext_lazy("CSV", "hinted"),
    "unaided": pgettext_lazy("CSV", "unaided"),
    "not_opened": pgettext_lazy("CSV", "not_opened"),
    "opened": pgettext_lazy("CSV", "opened"),
    "begun": pgettext_lazy("CSV", "begun"),
    "solution_seen": pgettext_lazy("CSV", "solution_seen"),
    "solved": pgettext_lazy("CSV: a board", "solved"),
    "points": pgettext_lazy("CSV", "points"),
    "buchholz": pgettext_lazy("CSV", "buchholz"),
    "direct_encounter": pgettext_lazy("CSV", "direct_encounter"),
    "sonneborn_berger": pgettext_lazy("CSV", "sonneborn_berger"),
}


def results_csv(room: Room) -> str:
    return spreadsheet(_tournament_rows(room) if room.is_tournament else _puzzle_rows(room))


def _first_headings() -> list[object]:
    return [pgettext("CSV", "rank"), pgettext("CSV", "name"), pgettext("CSV", "status")]


def _first_cells(standing: Standing) -> list[object]:
    place = standing.place
    return [standing.rank, as_text(place.name), VALUES[place.status], plain(standing.points)]


def _tournament_rows(room: Room) -> Iterator[list[object]]:
    tournament, rounds = tournament_of(room), range(1, room.round + 1)
    names = pgettext("CSV", "opponent"), pgettext("CSV", "seat"), VALUES["points"]
    word = pgettext("CSV", "round")
    each = [f"{word} {number} {name}" for number in rounds for name in names]
    last = VALUES["sonneborn_berger"], pgettext("CSV", "decided_by")
    yield [*_first_headings(), VALUES["points"], VALUES["buchholz"], *each, *last]
    for standing in tournament_standings(tournament):
        record = standing.record
        row = [*_first_cells(standing), plain(record.buchholz)]
        games = {game.round: game for game in record.games}
        for game in map(games.get, rounds):
            row += _game_cells(tournament, game, standing.place.pk) if game else ["", "", ""]
        yield [*row, plain(record.sonneborn_berger), VALUES[standing.decided_by]]


def _game_cells(tournament: Tournament, game: Game, person: int) -> list[object]:
    points = game.result and plain(game.points_of(person))
    if (opponent := game.opponent_of(person)) is None:
        return ["", pgettext("CSV", "bye"), points]
    seat = VALUES["south" if game.south == person else "north"]
    return [as_text(str(tournament.places[opponent])), seat, points]


def _puzzle_rows(room: Room) -> Iterator[list[object]]:
    grid, seconds = Grid(room), pgettext("CSV", "seconds")
    word, state = pgettext("CSV", "board"), pgettext("CSV", "state")
    boards = [f"{word} {exercise.position}" for exercise in grid.exercises]
    names = pgettext("CSV", "outcome"), pgettext("CSV", "hints"), seconds
    each = [f"{board} {name}" for board in boards for name in names]
    states = [f"{board} {state}" for board in boards]
    yield [*_first_headings(), pgettext("CSV", "solved"), seconds, *each, *states]
    for standing, cells in grid.rows(grid.standings):
        row = [*_first_cells(standing), standing.time]
        for cell in cells:
            row += [VALUES[Outcome(cell.work.outcome).word], cell.work.hints, cell.time]
        yield [*row, *(VALUES[cell.state] for cell in cells)]
