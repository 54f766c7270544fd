"""Writing challenges."""

from django.db import connection, transaction
from django.db.models import Max

from crossfire_site.common.digests import digest

from .. import builtin
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..engine.errors import GaveUp
from ..engine.solver import Solution, solve
from ..models import FIRST_AUTHORED_NUMBER, Challenge, TileSet

REQUEST_BUDGET = 100_000
"""How many tiles the solver may try while someone waits for a page."""


def solutions_of(puzzle: Puzzle, limit: int = 2) -> list[Solution] | None:
    """Up to `limit` solutions, or None if the search gave up."""
    try:
        return solve(puzzle, limit, REQUEST_BUDGET)
    except GaveUp:
        return None


@transaction.atomic
def save_challenge(*, challenge: Challenge, puzzle: Puzzle) -> None:
    """Save the challenge with this content. A new one gets the next number for authors."""
    content = notation.write_challenge(puzzle, {})
    found = solutions_of(puzzle) or []
    challenge.puzzle = puzzle
    challenge.mode = content["mode"]
    challenge.islands = content["islands"]
    challenge.clues = content["clues"]
    challenge.fingerprint = notation.fingerprint(puzzle)
    challenge.solution = notation.write_placement(found[0]) if len(found) == 1 else None
    challenge.number = challenge.number or _next_number()
    challenge.save()


def _next_number() -> int:
    if connection.features.has_select_for_update:
        TileSet.objects.select_for_update(no_key=True).first()  # authors queue here for a number
    highest = Challenge.objects.aggregate(highest=Max("number"))["highest"] or 0
    return max(highest + 1, FIRST_AUTHORED_NUMBER)


@transaction.atomic
def load_builtin_challenges() -> None:
    """Add or update the built-in challenges. One that an admin has edited stays as it is."""
    tilesets = {
        name: TileSet.objects.get_or_create(
            name=name, defaults={"definition": notation.write_tileset(tiles)}
        )[0]
        for name, tiles in builtin.tilesets().items()
    }
    stored = {row.number: row for row in Challenge.objects.exclude(shipped="")}
    for data in builtin.challenges():
        puzzle = notation.read_challenge(data, builtin.tilesets())
        fresh = Challenge(
            number=data["number"],
            title=data.get("title", ""),
            level=data["level"],
            status=Challenge.Status.PUBLISHED,
            tileset=tilesets[data["tileset"]],
            fingerprint=notation.fingerprint(puzzle),
        )
        fresh.shipped = _digest(fresh)
        if row := stored.get(fresh.number):
            if row.shipped == fresh.shipped or row.shipped != _digest(row):
                continue
            fresh.pk = row.pk
        save_challenge(challenge=fresh, puzzle=puzzle)


def _digest(challenge: Challenge) -> str:
    return digest([challenge.fingerprint, challenge.title, challenge.level, challenge.status])
