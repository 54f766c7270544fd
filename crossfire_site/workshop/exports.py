"""A person's box, for their account's export. Its sets and challenges are in the files' format."""

from typing import Any

from crossfire_site.accounts.models import Player

from .models import OwnChallenge
from .selectors import challenges_of, sets_of, shared_with

LABELS = "number", "title", "origin", "verdict", "level", "solution", "created_at"


def exported_box(player: Player | None) -> dict[str, Any]:
    return {
        "sets": [row.definition | {"name": row.name, "key": row.key} for row in sets_of(player)],
        "challenges": [
            _board(row) | {"set": row.set_key} | {name: getattr(row, name) for name in LABELS}
            for row in challenges_of(player)
        ],
        "shared": [_board(row) | {"title": row.title} for row in shared_with(player)],
    }


def _board(row: OwnChallenge) -> dict[str, Any]:
    return {"challenge": row.get_absolute_url(), **row.content}


def played_paths(player: Player) -> dict[str, str]:
    """By fingerprint, the address of each challenge from a box on which they have progress."""
    played = OwnChallenge.objects.filter(fingerprint__in=player.progress_set.values("fingerprint"))
    return {row.fingerprint: row.get_absolute_url() for row in played}
