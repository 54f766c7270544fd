"""A tournament's rounds and tables."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from cardgame.engine.table import Seat
from cardgame.models import Match

from ..models import Kind, Pairing, Place, Room
from ..selectors.rooms import Tournament, result_of
from .pictures import SmallTable, small_table

MAX_LIVE_TABLES = 6
SCORES = {"south": "1 – 0", "north": "0 – 1", "draw": "½ – ½", "neither": "0 – 0"}


class Line(NamedTuple):
    """What a list may show of a pairing."""

    pk: int
    round: int
    south: Place
    north: Place | None
    result: str
    url: str
    awaited: list[Place]

    @property
    def score(self) -> str:
        return SCORES.get(self.result, "")


def lines(pairings: QuerySet[Pairing], places: Mapping[int, Place]) -> list[Line]:
    shown = "code", "status", "result", "south_awaited", "north_awaited"
    columns = "round", "south", "north", "result", *(f"match__{name}" for name in shown)
    return [_line(one, places) for one in pairings.select_related("match").only(*columns)]


def _line(pairing: Pairing, places: Mapping[int, Place]) -> Line:
    south, north = places[pairing.south_id], places.get(pairing.north_id or 0)
    match = pairing.match
    if match is None or north is None:
        result = result_of(pairing.result, None, None)
        return Line(pairing.pk, pairing.round, south, north, result, "", [])
    result = result_of(pairing.result, match.status, match.result)
    awaited = [(south, north)[seat] for seat in Seat if not result and match.is_awaited(seat)]
    return Line(pairing.pk, pairing.round, south, north, result, match.get_absolute_url(), awaited)


def live_tables(room: Room) -> list[SmallTable]:
    """The first that are in play, which in a Swiss are the leaders'."""
    in_play = room.pairings.filter(result="", match__status=Match.Status.PLAYING)
    shown = in_play.select_related("match")[:MAX_LIVE_TABLES]
    return [small_table(pairing.match) for pairing in shown if pairing.match]


def planned_rounds(tournament: Tournament) -> int:
    """A round robin may need more, after absences."""
    room = tournament.room
    if room.round and tournament.is_over:
        return room.round
    if room.kind == Kind.SWISS:
        return room.rounds or 0
    present = sum(place.is_present for place in tournament.places.values())
    usual = present if present % 2 else present - 1
    return max(usual, room.round + (not tournament.in_play))
