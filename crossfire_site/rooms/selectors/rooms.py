from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from cardgame.engine.table import Seat
from cardgame.models import Match
from crossfire_site.accounts.models import Player
from crossfire_site.hosting.heartbeats import uptime_ago
from puzzles.models import Attempt, Outcome, Progress

from ..engine.pairing import have_all_met
from ..engine.scores import Game, Record, records_of
from ..models import IDLE_ROOM, Kind, Pairing, Place, Room

SHOWN = "room", "solver", "name", "status"
"""All that a list reads of a place."""


def is_organiser(room: Room, player: Player | None) -> bool:
    if player is None:
        return False
    return room.owner_id == player.pk or room.deputies.filter(pk=player.pk).exists()


def place_of(room: Room, player: Player | None) -> Place | None:
    return room.places.filter(player=player).first() if player else None


def listed_places(room: Room) -> QuerySet[Place]:
    return room.places.exclude(status=Place.Status.REMOVED).only(*SHOWN)


def rooms_of(player: Player) -> QuerySet[Room]:
    """Those that they run or have a place in, the latest first."""
    places = Place.objects.filter(player=player).exclude(status=Place.Status.REMOVED)
    deputed = Room.deputies.through.objects.filter(player=player)
    theirs = Q(owner=player) | Q(pk__in=places.values("room")) | Q(pk__in=deputed.values("room"))
    return Room.objects.filter(theirs).order_by("-pk")


def is_in_a_room() -> Q:
    """For a query of players."""
    player = OuterRef("pk")
    return Q(
        Exists(Place.objects.filter(Q(player=player) | Q(solver=player)))
        | Exists(Room.objects.filter(owner=player))
        | Exists(Room.deputies.through.objects.filter(player=player))
    )


def knows_address(room: Room, address: str) -> bool:
    return room.address == address or room.places.filter(address=address).exists()


def idle_rooms() -> QuerySet[Room]:
    since = uptime_ago(IDLE_ROOM)
    return Room.objects.filter(active_at__lt=since).exclude(last_day__gte=since.date())


def pairings_of(place: Place) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(south=place) | Q(north=place))


def has_record(place: Place) -> bool:
    """Whether they have played anything here."""
    boards = Progress.objects.filter(player=place.solver_id or 0)
    return pairings_of(place).exists() or boards.exists()


def result_of(stored: str, match_status: str | None, match_result: str | None) -> str:
    """A pairing's result. Until it is stored, that of its match stands in."""
    if stored or match_status == Match.Status.PLAYING:
        return stored
    return match_result or Pairing.Result.NEITHER


def games_of(room: Room) -> list[Game]:
    columns = "round", "south", "north", "result", "match__status", "match__result"
    return [
        Game(number, south, north, result_of(stored, status, result))
        for number, south, north, stored, status, result in room.pairings.values_list(*columns)
    ]


class Tournament(NamedTuple):
    room: Room
    places: dict[int, Place]
    games: list[Game]
    records: defaultdict[int, Record]

    @property
    def in_play(self) -> int:
        return sum(not game.result for game in self.games)

    @property
    def is_over(self) -> bool:
        """Short of its last round, a latecomer can give it another."""
        room = self.room
        if room.has_ended:
            return True
        if not room.round or self.in_play:
            return False
        if room.kind == Kind.SWISS and room.round >= (room.rounds or 0):
            return True
        present = [pk for pk, place in self.places.items() if place.is_present]
        return have_all_met(present, self.records)


def tournament_of(room: Room) -> Tournament:
    games = games_of(room)
    places = {place.pk: place for place in room.places.only(*SHOWN)}
    return Tournament(room, places, games, records_of(games))


def current_match(room: Room, place: Place | None) -> Match | None:
    """Theirs in the latest round, in play or over."""
    if place is None or not room.is_tournament:
        return None
    latest = pairings_of(place).filter(round=room.round).values("match")
    return Match.objects.filter(pk__in=latest).defer("cards", "deal", "snapshot").first()


def awaiting_match(room: Room, place: Place | None) -> Match | None:
    """Theirs, if it is in play and they have not yet come to its table."""
    match = current_match(room, place)
    if not (place and match and match.to_move):
        return None
    seat = Seat.SOUTH if match.south_id == place.player_id else Seat.NORTH
    return match if match.is_awaited(seat) else None


class Work(NamedTuple):
    """One person's on one board. Only their first solve counts."""

    outcome: int = Outcome.UNSOLVED
    hints: int = 0
    saw_solution: bool = False
    shown_for: timedelta | None = None
    solved_at: datetime | None = None

    @property
    def is_solved(self) -> bool:
        """To copy the solution is not to solve."""
        return self.outcome >= Outcome.HINTED


def work_on(fingerprints: Iterable[str], solver: int | None = None) -> dict[tuple[int, str], Work]:
    """By solver and board, wherever there is help or a solve."""
    attempts = Attempt.objects.filter(fingerprint__in=list(fingerprints))
    if solver:
        attempts = attempts.filter(player=solver)
    rows = attempts.order_by("-pk").values_list("player", "fingerprint", *Work._fields)
    return {(row[0], row[1]): Work(*row[2:]) for row in rows}


def unfinished_boards(fingerprints: Iterable[str]) -> QuerySet[Progress]:
    """The latest played first."""
    rows = Progress.objects.filter(fingerprint__in=list(fingerprints), outcome=Outcome.UNSOLVED)
    return rows.only("player", "fingerprint", "placement").order_by("-updated_at")
