"""Built-in boards that an upgrade has replaced. Whoever played one still has it at its number.

Such a board is kept as an edition. It stands in for its successor until the player takes that.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from crossfire_site.accounts.models import Player

from ..models import Challenge, Progress

REPLACED = Q(kind=Challenge.Kind.EDITION) & ~Q(shipped="")
"""An author's edit leaves an edition too, but one with nothing in `shipped`."""

WAS_REPLACED = Exists(Challenge.objects.filter(REPLACED, edition_of=OuterRef("pk")))


def stand_ins(player: Player) -> QuerySet[Challenge]:
    played = Progress.objects.filter(player=player).values("fingerprint")
    own = Challenge.objects.filter(REPLACED, fingerprint__in=played)
    moved = Challenge.objects.filter(kind=Challenge.Kind.BUILT_IN).values("fingerprint")
    own = own.exclude(fingerprint__in=moved)  # progress follows a board to another number
    return own.exclude(edition_of__fingerprint__in=played).order_by("pk")


def was_played_before_upgrade(player: Player) -> Exists:
    """For a query of challenges: they have played the board that it replaced."""
    played = Progress.objects.filter(player=player, fingerprint=OuterRef("fingerprint"))
    return Exists(Challenge.objects.filter(REPLACED, Exists(played), edition_of=OuterRef("pk")))


def as_played(challenge: Challenge, player: Player | None) -> Challenge:
    """The board that this player finds at the challenge's address."""
    return all_as_played([challenge], player)[0]


def all_as_played(challenges: Iterable[Challenge], player: Player | None) -> list[Challenge]:
    """The same for a list. A row that is itself a stand-in keeps its annotations."""
    own = stand_ins(player).select_related("tileset", "edition_of") if player else []
    by_place = {row.edition_of_id: row for row in own}
    successors = {row.pk: row.edition_of for row in by_place.values()}
    rows = (by_place.get(row.pk, row) for row in challenges)
    return [_renamed(row, successors.get(row.pk)) for row in rows]


def _renamed(row: Challenge, successor: Challenge | None) -> Challenge:
    """With its successor's number and labels, if it has one. This must not be saved."""
    if successor:
        for name in ("kind", "number", "code", "title", "level"):
            setattr(row, name, getattr(successor, name))
    return row
