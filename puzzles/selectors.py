from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from crossfire_site.accounts.models import Player

from .engine.challenge import Level
from .models import Challenge, Progress

MARKS: dict[int, str] = {
    Progress.Outcome.UNSOLVED: "begun",
    Progress.Outcome.AIDED: "aided",
    Progress.Outcome.UNAIDED: "solved",
}


def published() -> QuerySet[Challenge]:
    return Challenge.objects.filter(status=Challenge.Status.PUBLISHED).select_related("tileset")


def by_level() -> QuerySet[Challenge]:
    rank = Case(*(When(level=level, then=index) for index, level in enumerate(Level)))
    return published().order_by(rank, "number")


def progress_on(challenge: Challenge, player: Player | None) -> Progress:
    """The stored progress, or an empty one that is not saved."""
    stored = Progress.objects.filter(player=player, fingerprint=challenge.fingerprint)
    return (stored.first() if player else None) or Progress(fingerprint=challenge.fingerprint)


def marks(player: Player | None) -> dict[str, str]:
    """By fingerprint: "solved", "aided" or "begun"."""
    if player is None:
        return {}
    touched = player.progress_set.filter(Q(outcome__gt=0) | ~Q(placement=[]))
    return {key: MARKS[outcome] for key, outcome in touched.values_list("fingerprint", "outcome")}


def next_unsolved(player: Player | None, after: int = 0) -> Challenge | None:
    """The first unsolved challenge after this number, going round to the start if need be."""
    solved = Progress.objects.filter(
        player=player, fingerprint=OuterRef("fingerprint"), outcome__gt=0
    )
    unsolved = published().exclude(Exists(solved)) if player else published()
    return unsolved.filter(number__gt=after).first() or unsolved.first()
