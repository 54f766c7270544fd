import re
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

MAX_LENGTH = 80
FRENCH_MONTHS = (
    ("janvier", "janv"),
    ("février", "fevrier", "févr"),
    ("mars",),
    ("avril", "avr"),
    ("mai",),
    ("juin",),
    ("juillet", "juil"),
    ("août", "aout"),
    ("septembre",),
    ("octobre",),
    ("novembre",),
    ("décembre", "decembre", "déc"),
)
FRENCH_WEEKDAYS = "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"


class _EnglishAndFrench(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "le", "er"]  # as in "le 1er avril"
    WEEKDAYS = [
        (*english, french)  # type: ignore[misc]
        for english, french in zip(parser.parserinfo.WEEKDAYS, FRENCH_WEEKDAYS, strict=True)
    ]
    MONTHS = [
        (*english, *french)  # type: ignore[misc]
        for english, french in zip(parser.parserinfo.MONTHS, FRENCH_MONTHS, strict=True)
    ]


_PARSER = parser.parser(_EnglishAndFrench())


def possible_dates(text: str) -> list[date]:
    """Each day that the text may mean: none if it is no whole date, and two for `03/04/2027`."""
    with suppress(ValueError):
        return [date.fromisoformat(text)]
    if len(text) > MAX_LENGTH:
        return []
    is_like_a_sheet = re.match(r"\d\d?\W[^\W\d]", text)  # "31-Mar-27" starts with its day
    found = [] if is_like_a_sheet else [_parse(text, yearfirst=True)]
    if not re.match(r"\d{4}", text):  # nobody writes the year, the day and then the month
        found += [_parse(text, dayfirst=True), _parse(text)]
    return sorted({day for day in found if day})


def _parse(text: str, dayfirst: bool = False, yearfirst: bool = False) -> date | None:
    """The day as it is written, whatever time and zone follow it."""
    try:
        # The parser fills in what is missing from a default, so two defaults show that up.
        one, other = (
            _PARSER.parse(text, default, ignoretz=True, dayfirst=dayfirst, yearfirst=yearfirst)
            for default in (datetime(2000, 1, 1), datetime(2004, 12, 28))
        )
    except (ValueError, ArithmeticError):
        return None
    return one.date() if one == other and one.year >= 1000 else None
