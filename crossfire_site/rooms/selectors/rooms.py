from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from cardgame.engine.table import Seat
from cardgame.models import Match, TacticProgress
from cardgame.selectors.matches import all_matches_of
from crossfire_site.accounts.models import Player
from crossfire_site.hosting.heartbeats import uptime_ago
from crossfire_site.workshop.models import Box
from puzzles.models import Attempt, Progress

from ..engine.pairing import can_all_play, have_all_met
from ..engine.scores import Game, Record, records_of
from ..models import IDLE_ROOM, Classroom, Kind, Pairing, Place, Room
from .work import BEGUN

SHOWN = "room", "player", "solver", "name", "status"
"""All that a list reads of a place."""


def is_organiser(room: Room, player: Player | None) -> bool:
    if player is None:
        return False
    if room.classroom_id:
        return player.classes.filter(pk=room.classroom_id).exists()
    return room.owner_id == player.pk or room.deputies.filter(pk=player.pk).exists()


def place_of(room: Room, player: Player | None) -> Place | None:
    return room.places.filter(player=player).first() if player else None


def is_in_room_of(*, match: Match, player: Player | None, **signal: Any) -> bool:
    room = Room.objects.filter(pairings__match=match).first() if player else None
    if room is None:
        return False
    place = place_of(room, player)
    return (place is not None and place.is_present) or is_organiser(room, player)


def listed_places(room: Room) -> QuerySet[Place]:
    return room.places.exclude(status=Place.Status.REMOVED).only(*SHOWN)


def rooms_of(player: Player) -> QuerySet[Room]:
    """Those that they run or have a place in, the latest first, but for those of classes."""
    places = Place.objects.filter(player=player).exclude(status=Place.Status.REMOVED)
    deputed = Room.deputies.through.objects.filter(player=player)
    theirs = Q(owner=player) | Q(pk__in=places.values("room")) | Q(pk__in=deputed.values("room"))
    return Room.objects.filter(theirs, classroom=None).order_by("-pk")


def is_in_a_room() -> Q:
    """For a query of players."""
    player = OuterRef("pk")
    return Q(
        Exists(Place.objects.filter(Q(player=player) | Q(solver=player)))
        | Exists(Room.objects.filter(owner=player))
        | Exists(Room.deputies.through.objects.filter(player=player))
        | Exists(Classroom.teachers.through.objects.filter(player=player))
    )


def has_more_than_places(player: Player) -> bool:
    """Whether they have anything of their own, apart from what they did in others' rooms."""
    theirs: list[QuerySet[Any]] = [
        player.progress_set.all(),
        TacticProgress.objects.filter(player=player),
        all_matches_of(player).filter(event_url=""),
        Box.objects.filter(player=player),
        Room.objects.filter(Q(owner=player) | Q(deputies=player)),
    ]
    return any(rows.exists() for rows in theirs)


def knows_address(room: Room, address: str) -> bool:
    return room.address == address or room.places.filter(address=address).exists()


def idle_rooms() -> QuerySet[Room]:
    since = uptime_ago(IDLE_ROOM)
    idle = Room.objects.filter(active_at__lt=since, classroom=None)  # a class's go with it
    return idle.exclude(last_day__gte=since.date())


def pairings_of(place: Place) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(south=place) | Q(north=place))


def has_record(place: Place) -> bool:
    """Whether they have played anything here."""
    solver = Q(player=place.solver_id or 0)
    work = Progress.objects.filter(solver, BEGUN), Attempt.objects.filter(solver)
    return any(rows.exists() for rows in (pairings_of(place), *work))


def latest_run(room: Room) -> Room:
    while room.sequel:
        room = room.sequel
    return room


def result_of(stored: str, match_status: str | None, match_result: str | None) -> str:
    """A pairing's result. Until it is stored, that of its match stands in."""
    if stored or match_status == Match.Status.PLAYING:
        return stored
    return match_result or Pairing.Result.NEITHER


def games_of(pairings: QuerySet[Pairing]) -> list[Game]:
    columns = "round", "south", "north", "is_walkover", "result", "match__status", "match__result"
    return [
        Game(number, south, north, result_of(*results), is_walkover)
        for number, south, north, is_walkover, *results in pairings.values_list(*columns)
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
    def ready(self) -> list[int]:
        """Those whom the next round would pair."""
        places = self.places.values()
        return [one.pk for one in places if one.status == Place.Status.IN and one.player_id]

    @property
    def has_round_left(self) -> bool:
        """Whether those who are present could still play one, if all were ready."""
        room = self.room
        if room.kind == Kind.SWISS and room.round >= (room.rounds or 0):
            return False
        present = [pk for pk, place in self.places.items() if place.is_present]
        return not have_all_met(present, self.records)

    @property
    def can_pair(self) -> bool:
        if have_all_met(self.ready, self.records):
            return False
        return self.room.kind != Kind.SWISS or can_all_play(self.ready, self.records)

    @property
    def is_over(self) -> bool:
        """It waits for those who sit out only if they are a third of its people."""
        if self.room.has_ended:
            return True
        if not self.room.round or self.in_play:
            return False
        statuses = [place.status for place in self.places.values()]
        is_waiting = 2 * statuses.count(Place.Status.SITTING_OUT) >= len(self.ready)
        return not (self.has_round_left and (self.can_pair or is_waiting))


def tournament_of(room: Room) -> Tournament:
    games = games_of(room.pairings.all())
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
