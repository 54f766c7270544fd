"""What a player's requests carry."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from crossfire_site.common.http import Refusal

from .engine.cells import Cell
from .engine.errors import InvalidInput
from .engine.tiles import TURNS, Laid


def read_tile(data: QueryDict) -> str:
    return data.get("tile", "").strip()


def read_turn(data: QueryDict) -> int:
    text = data.get("turn", "").strip()
    if text not in map(str, TURNS):
        raise Refusal(_("The turn must be 0, 1, 2 or 3."))
    return int(text)


def read_laid(data: QueryDict) -> Laid:
    try:
        at = Cell.parse(data.get("at"))
    except InvalidInput:
        raise Refusal(_("Name the cell by its letter and number, like b3.")) from None
    return Laid(read_tile(data), at, read_turn(data))
