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
from ..selectors import REQUEST_BUDGET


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
    if not (challenge.number or challenge.day or challenge.code):
        challenge.number = _next_number()
    challenge.save()


def _next_number() -> int:
    if connection.features.has_select_for_update:
        TileSet.objects.select_for_update(no_key=True).first()  # authors queue here for a number
    highest = Challenge.objects.aggregate(highest=Max("number"))["highest"] or 0
    return max(highest + 1, FIRST_AUTHORED_NUMBER)


@transaction.atomic
def load_builtin_challenges() -> None:
    """Add or update the built-in challenges. One that an admin has edited stays as it is."""
    tilesets = {row.name: row for row in TileSet.objects.all()}
    stored = {row.number: row for row in Challenge.objects.exclude(shipped="")}
    for data in builtin.challenges():
        puzzle = notation.read_challenge(data, builtin.tilesets())
        if (name := puzzle.tileset.name) not in tilesets:
            definition = notation.write_tileset(puzzle.tileset)
            tilesets[name] = TileSet.objects.create(name=name, definition=definition)
        new = Challenge(
            number=data["number"],
            title=data.get("title", ""),
            level=data["level"],
            status=Challenge.Status.PUBLISHED,
            tileset=tilesets[name],
            fingerprint=notation.fingerprint(puzzle),
        )
        new.shipped = _digest(new)
        if row := stored.get(new.number):
            if row.shipped == new.shipped or row.shipped != _digest(row):
                continue
            new.pk = row.pk
        save_challenge(challenge=new, puzzle=puzzle)


def _digest(challenge: Challenge) -> str:
    return digest([challenge.fingerprint, challenge.title, challenge.level, challenge.status])
