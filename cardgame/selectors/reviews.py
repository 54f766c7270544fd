"""A finished match's whole story, and what the coach has found in it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from crossfire_site.accounts.models import Player

from .. import coach
from ..bots.coach.causes import Kind
from ..bots.coach.ideas import IDEA_OF, Idea
from ..bots.coach.review import Fault, Merit
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import View
from ..models import Match, Review
from .positions import record_from

RECENT_REVIEWS = 20


class Turn(NamedTuple):
    at: int  # how many steps came before it
    view: View  # the mover's, as it starts
    played: tuple[Step, ...]

    @property
    def seat(self) -> Seat:
        return self.view.table.mover


class Story:
    """Only for a match that is over."""

    def __init__(self, match: Match) -> None:
        self._record = record_from(match)
        self._states = self._record.positions()
        self._review = getattr(match, "review", None)

    def views(self, at: int) -> list[View]:
        """Each seat's."""
        return [View.of(self._states[at], seat) for seat in Seat]

    @property
    def south_chances(self) -> Sequence[float]:
        return coach.south_chances(self._record)

    @property
    def faults(self) -> list[tuple[Turn, Fault]]:
        notes = self._review.notes if self._review else []
        return [(self._turn(note["at"]), Fault.from_json(note)) for note in notes]

    def best_turn(self, seat: Seat) -> tuple[Turn, Merit] | None:
        found = self._review and (self._review.praise or {}).get(seat.word)
        return (self._turn(found["at"]), Merit(*found["merit"])) if found else None

    def _turn(self, at: int) -> Turn:
        later = range(at + 1, len(self._states))
        end = next(one for one in later if not self._states[one].table.turn_markers)
        played = tuple(map(Step.parse, self._record.steps[at:end]))
        return Turn(at, View.of(self._states[at], self._states[at].table.mover), played)


class Weakness(NamedTuple):
    idea: Idea
    kind: Kind  # its most frequent form
    times: int
    matches: int  # how many were counted


def weakness_of(player: Player | None) -> Weakness | None:
    """The idea that they went against most often in their latest reviews. It needs a pattern."""
    if player is None:
        return None
    own = Q(match__south=player) | Q(match__north=player)
    ready = Review.objects.filter(own, is_due=False, praise__isnull=False, match__is_shared=False)
    latest = ready.order_by("-pk")[:RECENT_REVIEWS]
    reviews = list(latest.values_list("notes", "match__south", "match__retry__at"))
    kinds = Counter(
        Kind(note["kind"])
        for notes, south, taken_over in reviews
        for note in notes
        if (note["seat"] == Seat.SOUTH.word) == (south == player.pk)
        and note["at"] >= (taken_over or 0)  # a retry's earlier turns were played elsewhere
        and note["kind"] in IDEA_OF
    )
    ideas = Counter(IDEA_OF[kind] for kind in kinds.elements())
    if len(reviews) < 2 or max(ideas.values(), default=0) < 2:
        return None
    [(idea, times)] = ideas.most_common(1)
    kind = next(kind for kind, _ in kinds.most_common() if IDEA_OF[kind] is idea)
    return Weakness(idea, kind, times, len(reviews))
