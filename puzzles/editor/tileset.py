"""The tile set editor's answers. Its state lives in the form, and nothing here is stored."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ..engine import notation, tiles
from ..engine.cells import Piece
from ..engine.cutting import Cutting
from ..engine.errors import InvalidInput
from ..presenters.board import SYMBOLS
from ..presenters.editor import cut_board, cut_squares
from ..words import PIECES

CANVAS = "admin/puzzles/tileset/parts.html#canvas"
BRUSHES = [(piece, SYMBOLS[piece], label) for piece, label in PIECES.items()]


def _side(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[(n, n) for n in tiles.SIZES], coerce=int, initial=5
    )


class DrawingForm(forms.Form):
    width = _side(_("Width"))
    height = _side(_("Height"))
    range = forms.IntegerField(
        label=_("Range of a shot"), min_value=1, initial=notation.USUAL_RANGE
    )
    drawing = forms.CharField(label=_("Drawing"), widget=forms.HiddenInput, initial="{}")


def read_cutting(data: Any) -> Cutting:
    """What can be read of the drawing: the form names the faults."""
    width, height = (
        int(n) if (n := str(data.get(key))) in map(str, tiles.SIZES) else 5
        for key in ("width", "height")
    )
    with suppress(ValueError, RecursionError):
        return Cutting.read(width, height, json.loads(data.get("drawing", "")))
    return Cutting(width, height, {})


def drawn_tileset(cutting: Cutting, name: str, reach: int) -> tiles.TileSet:
    if bare := len(cutting.bare):
        text = ngettext(
            "%(count)s cell is in no tile yet.", "%(count)s cells are in no tile yet.", bare
        )
        raise forms.ValidationError(text % {"count": bare})
    try:
        return cutting.tileset(name, reach)
    except InvalidInput as error:
        text = gettext("This set is not valid: %(cause)s.") % {"cause": error.worded(gettext)}
        raise forms.ValidationError(text) from None


def canvas(cutting: Cutting) -> dict[str, Any]:
    fault = ""
    try:
        drawn_tileset(cutting, "", 1)
    except forms.ValidationError as error:
        fault = str(error.message)
    return {
        "board": cut_board(cutting),
        "rows": cut_squares(cutting),
        "drawing": json.dumps(cutting.write()),
        "fault": fault,
    }


def after_stroke(data: QueryDict, brush: str) -> Cutting:
    cutting = read_cutting(data)
    named = {cell.name: cell for cell in cutting.board}
    names = data.get("stroke", "").lower().replace(",", " ").split()
    stroke = [named[name] for name in names if name in named]
    if not stroke:
        return cutting
    if brush in tuple(Piece):
        return cutting.paint(stroke, Piece(brush))
    return cutting.erase(stroke) if brush == "erase" else cutting.draw_tile(stroke)
