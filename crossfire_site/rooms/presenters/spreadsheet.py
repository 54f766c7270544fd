"""CSV that the reader's own spreadsheet opens rightly."""

import re
from calendar import month_abbr, month_name
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils.formats import get_format

from crossfire_site.core.spreadsheets import write_csv

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads names in the computer's own old encoding."""

_FRENCH_MONTHS = "janv|févr|mars|avr|mai|juin|juil|août|sept|déc"
_MONTHS = "|".join([*month_abbr[1:], *month_name[1:], _FRENCH_MONTHS])
_READ_AS_A_VALUE = re.compile(
    rf"[\d.,(#$€£＝＋－＠]|(true|false|vrai|faux)$|({_MONTHS})[-/ .]*\d+$", re.IGNORECASE
)


def spreadsheet(rows: Iterable[Sequence[object]]) -> str:
    """Where a decimal has a comma, as in French, a semicolon parts the cells."""
    point = get_format("DECIMAL_SEPARATOR")
    separator, other = (";", ",") if point == "," else (",", ";")
    # A spreadsheet that is set to another language starts a new cell at the other mark.
    later_formula = re.compile(rf'(?<={other})(?=[ "]*[-=+@])')

    def written(cell: object) -> object:
        if isinstance(cell, timedelta):
            cell = round(cell.total_seconds(), 1)
        if isinstance(cell, float):
            return str(cell).replace(".", point)
        return later_formula.sub("'", cell) if isinstance(cell, str) else cell

    return BYTE_ORDER_MARK + write_csv(([written(cell) for cell in row] for row in rows), separator)


def as_text(name: str) -> str:
    """`write_csv` guards a formula at the start. This guards numbers and dates too."""
    return f"'{name}" if _READ_AS_A_VALUE.match(name) else name


def plain(points: float) -> float:
    """With no ".0"."""
    return int(points) if points == int(points) else points
