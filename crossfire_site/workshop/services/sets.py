"""Saving and deleting a person's own tile sets."""

from dataclasses import replace

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.digests import digest
from crossfire_site.core.http import Refusal
from puzzles.engine import notation
from puzzles.engine.cutting import Cutting
from puzzles.engine.slips import carried_over
from puzzles.engine.tiles import TileSet

from ..limits import MAX_SETS
from ..models import HOMEMADE_NAME, Box, Origin, OwnSet, Verdict
from .boxes import changed_meanwhile, opened
from .challenges import Draft, replace_challenge
from .checking import Findings
from .removal import withdraw

MAX_RECHECKED = 20


def state_of(row: OwnSet) -> str:
    """A form carries this, so that it cannot save over a change that it has not seen."""
    return digest([row.name, row.definition])


def check_room_for_a_set(count: int) -> None:
    if count >= MAX_SETS:
        message = _("A box holds %(most)s tile sets. Delete one to make room for another.")
        raise Refusal(message % {"most": MAX_SETS}, 409, "too_many_sets")


def save_set(
    *, player: Player, tiles: TileSet, cutting: Cutting, replaces: str = "", seen: str = ""
) -> OwnSet:
    """`replaces` is the key of the one that was edited. If that has gone, this is a new one."""
    definition = notation.write_tileset(replace(tiles, name=HOMEMADE_NAME))
    with opened(player) as box:
        before = box.sets.filter(key=replaces).first()
        for row in [before] if before else box.sets.all():
            if (row.name, row.definition) == (tiles.name, definition):
                return row  # the same form has come twice
        if before is None:
            check_room_for_a_set(box.sets.count())
        elif seen != state_of(before):
            raise changed_meanwhile()
        is_redrawn = before is not None and before.tiles != tiles
        row = before or OwnSet(box=box)
        row.name, row.definition, row.drawing = tiles.name, definition, _renumbered(cutting).write()
        row.save()
        if is_redrawn:
            box.searches.filter(set_key=row.key).delete()
            _recheck(box, row)
    return row


def _renumbered(cutting: Cutting) -> Cutting:
    """Only what is on the board, and with small numbers, whatever a form has sent."""
    parts = enumerate(cutting.parts().values())
    cells = {cell: (number, piece) for number, part in parts for cell, piece in part.items()}
    return replace(cutting, cells=cells)


def _recheck(box: Box, redrawn: OwnSet) -> None:
    """A challenge that could not be played may have lacked only the right tiles."""
    faulty = box.challenges.filter(set_key=redrawn.key).exclude(verdict=Verdict.SOUND)
    for row in faulty.order_by("-pk")[:MAX_RECHECKED]:
        if puzzle := carried_over(row.puzzle, redrawn.tiles).challenge:
            replace_challenge(box, row, Draft(puzzle, row.title, Origin(row.origin)), Findings())


def delete_set(*, player: Player, key: str) -> None:
    """With its challenges. Others keep those that they have begun."""
    with opened(player) as box:
        box.searches.filter(set_key=key).delete()
        withdraw(box, box.challenges.filter(set_key=key))
        box.last_numbers.filter(set_key=key).delete()
        box.sets.filter(key=key).delete()
