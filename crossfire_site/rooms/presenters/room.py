"""A room as one visitor sees it."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from django.core.paginator import Page, Paginator
from django.utils import timezone

from cardgame.words import TIME_CONTROLS
from crossfire_site.accounts.names import sort_key

from ..models import Place, Room
from ..selectors import rooms
from ..selectors.standings import Standing, have_all_finished, tournament_standings
from . import tables
from .pictures import SmallTable
from .work import Grid, Row

PEOPLE_A_PAGE = 50
RELOAD_SECONDS = 15
RELOAD_BEFORE_RACE_SECONDS = 4  # less than the countdown
"""With no JavaScript, for one who is waiting."""


@dataclass
class RoomPage:
    """Each part is worked out only if a page shows it."""

    room: Room
    place: Place | None
    is_organiser: bool
    page_number: str = ""

    @property
    def url(self) -> str:
        return self.room.get_absolute_url()

    @property
    def is_playing(self) -> bool:
        return self.place is not None and self.place.is_present

    @property
    def is_pupil(self) -> bool:
        """Of the room's own class."""
        return bool(self.room.classroom_id) and self.is_playing and not self.is_organiser

    @property
    def is_inside(self) -> bool:
        return self.is_organiser or self.is_playing

    @cached_property
    def is_over(self) -> bool:
        if self.room.is_tournament:
            return self.tournament.is_over
        if self.room.has_ended:
            return True
        return self.room.is_race and self.room.has_begun and have_all_finished(self.standings)

    @cached_property
    def standings(self) -> list[Standing]:
        if self.room.is_tournament:
            return tournament_standings(self.tournament)
        return self.grid.standings

    @property
    def visible_standings(self) -> list[Standing]:
        """Only those who are in see names. In homework, each sees their own results alone."""
        if self.is_organiser or (self.is_playing and not self.room.is_homework):
            return self.standings
        return [self.grid.row_of(self.place).standing] if self.place and self.is_playing else []

    @cached_property
    def people(self) -> list[Place]:
        return [place for place in rooms.listed_places(self.room) if place.is_present]

    @cached_property
    def own_standing(self) -> Standing | None:
        return next((one for one in self.standings if one.place == self.place), None)

    @cached_property
    def page(self) -> Page[Standing]:
        """Homework is no contest, so its rows stay where the organiser looks for them."""
        standings = self.standings
        if self.room.is_homework:
            standings = sorted(standings, key=lambda one: sort_key(one.place.name))
        return Paginator(standings, PEOPLE_A_PAGE).get_page(self.page_number)

    @property
    def removed(self) -> list[Place]:
        return list(self.room.places.filter(status=Place.Status.REMOVED).exclude(name=""))

    @property
    def winners(self) -> list[Standing]:
        if self.room.is_homework or not self.is_over:
            return []
        return [one for one in self.standings if one.rank <= 3 and one.points][:6]

    # Homework and races

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.room)

    @property
    def rows(self) -> list[Row]:
        return self.grid.rows(list(self.page))

    @property
    def all_rows(self) -> list[Row]:
        return self.grid.rows(self.standings)

    @cached_property
    def own_row(self) -> Row | None:
        if self.place and self.is_playing and self.room.has_begun:
            return self.grid.row_of(self.place)
        return None

    @property
    def shows_others_boards(self) -> bool:
        """Not to an organiser who is in the race, even one who has stepped out of it."""
        is_racing = self.room.is_race and self.place is not None and not self.is_over
        return self.is_organiser and self.room.has_begun and not is_racing

    @cached_property
    def countdown(self) -> float:
        starts_at = self.room.starts_at
        return max((starts_at - timezone.now()).total_seconds(), 0) if starts_at else 0

    @cached_property
    def seconds_left(self) -> float:
        """Of a race's time limit, or until homework closes."""
        closes_at = self.room.closes_at
        if not closes_at or self.room.has_ended:
            return 0
        return (closes_at - timezone.now()).total_seconds()

    # Tournaments

    @cached_property
    def tournament(self) -> rooms.Tournament:
        return rooms.tournament_of(self.room)

    @property
    def rounds(self) -> int:
        return tables.planned_rounds(self.tournament)

    @property
    def clock(self) -> str:
        return str(TIME_CONTROLS[self.room.time_control])

    @cached_property
    def lines(self) -> list[tables.Line]:
        pairings = self.room.pairings.filter(round=self.room.round)
        return tables.lines(pairings, self.tournament.places)

    def lines_of(self, place: Place) -> list[tables.Line]:
        return tables.lines(rooms.pairings_of(place), self.tournament.places)

    @cached_property
    def own_lines(self) -> list[tables.Line]:
        return self.lines_of(self.place) if self.place else []

    @property
    def own_line(self) -> tables.Line | None:
        return next((one for one in self.own_lines if one.round == self.room.round), None)

    @property
    def awaited(self) -> int:
        return sum(len(line.awaited) for line in self.lines)

    @property
    def live_tables(self) -> list[SmallTable]:
        return tables.live_tables(self.room)

    # Moving on

    @cached_property
    def destination(self) -> str:
        """Where the page takes its visitor: to a table that awaits them, or to a race's start."""
        if not self.is_playing:
            return ""
        if self.room.is_tournament:
            match = rooms.awaiting_match(self.room, self.place)
            return match.get_absolute_url() if match else ""
        return f"{self.url}boards/1/" if self.countdown else ""

    @property
    def reload_seconds(self) -> int | None:
        if self.destination:
            return ceil(self.countdown)
        is_waiting = self.room.is_tournament or (self.room.is_race and not self.room.has_begun)
        if not (self.is_playing and is_waiting) or self.is_over or self.is_organiser:
            return None
        return RELOAD_SECONDS if self.room.is_tournament else RELOAD_BEFORE_RACE_SECONDS
