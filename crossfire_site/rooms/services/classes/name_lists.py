"""A list of pupils, as a teacher types it or copies it from a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from crossfire_site.accounts.names import look_alike, name_key, trimmed
from crossfire_site.core.http import Refusal

from ...models import MAX_PEOPLE
from ..nicknames import read_nickname

MAX_NAME_LENGTH = 60
MAX_LIST_LENGTH = 50_000
MAX_TITLE_LINES = 5

_HEADING = re.compile(
    r"((legal|preferred|first|last|full|given|family|pupil|student|child)('?s)?[ _-]?){0,2}"
    r"(fore|sur)?names?"
    r"|pupils?|students?|child(ren)?|([ée]l[èe]ves?)"
    r"|(pr[ée])?noms?( (de famille|complet|de l'[ée]l[èe]ve))?|nom(,| et)? pr[ée]nom"
)
_BULLET = re.compile(r"^(\d{1,3} ?[.)]|\d{1,3} +[-–]|[-–•*·]) *(?=\D)")


def read_names(text: str) -> list[str]:
    """One a line. A heading, numbering and blank lines are left out, and columns are joined."""
    if len(text) > MAX_LIST_LENGTH:
        raise _too_many()
    lines = [trimmed(line) for line in text.replace("\0", "").splitlines()]
    typed = [name for name in _entries([line for line in lines if line.strip()]) if name]
    if not typed:
        raise Refusal(_("Type the pupils’ names, one on each line."), code="no_names")
    if len(typed) > MAX_PEOPLE:
        raise _too_many()
    return [read_name(name) for name in typed]


def read_name(text: str) -> str:
    try:
        return read_nickname(text, MAX_NAME_LENGTH)
    except Refusal as refusal:
        if not text.strip():
            raise Refusal(_("Type a name first."), code="no_name") from None
        raise Refusal(f"{text[:MAX_NAME_LENGTH]} — {refusal.message}", code="bad_name") from None


def _entries(lines: list[str]) -> Iterator[str]:
    for at, line in enumerate(lines[:MAX_TITLE_LINES]):
        separator = next((mark for mark in "\t;," if mark in line), "\t")
        columns = [n for n, cell in enumerate(_cells(line, separator)) if _is_heading(cell)]
        if columns:
            rows = (_cells(row, separator) for row in lines[at + 1 :])
            return (_joined(row[n] for n in columns if n < len(row)) for row in rows)
    if len(lines) > 2 and not _is_listed(lines[0]) and all(map(_is_listed, lines[1:])):
        lines = lines[1:]  # a title, above a list with numbers or bullets
    if len(lines) == 1:
        return _on_one_line(lines[0])
    return (_joined(_unheaded_cells(line)) for line in lines)


def _on_one_line(line: str) -> Iterator[str]:
    parts = [part for part in re.split("[\t;,]", line) if _joined([part])]
    if len(parts) == 2 and "\t" not in line:
        message = _("Is “%(text)s” one pupil or two? Give each a line, with no comma.")
        raise Refusal(message % {"text": line[:MAX_NAME_LENGTH]}, code="ambiguous_names")
    if len(parts) > 2:
        return (_joined(_unheaded_cells(part)) for part in parts)
    return iter([_joined(_unheaded_cells(line))])


def _unheaded_cells(line: str) -> list[str]:
    """Beside a name, a spreadsheet may have a number, a date or an email address."""
    cells = _cells(line, "\t" if "\t" in line else ";")
    words = [cell for cell in cells if "@" not in cell and any(map(str.isalpha, cell))]
    if len(words) > 2:  # the rest may be notes, which must not go on a card
        message = _("Which columns of “%(text)s” are the name? Paste only those, or with headings.")
        raise Refusal(message % {"text": ", ".join(words)[:80]}, code="ambiguous_names")
    return words or cells


def _is_listed(line: str) -> bool:
    return bool(_BULLET.match(line) or re.match(r"\d{1,3}\t", line))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _is_heading(cell: str) -> bool:
    return bool(_HEADING.fullmatch(name_key(cell).rstrip(" :")))


def _joined(cells: Iterable[str]) -> str:
    return _BULLET.sub("", " ".join(" ".join(cells).split())).strip(" ,;")


def _too_many() -> Refusal:
    message = _("A class holds at most %(most)s pupils.") % {"most": MAX_PEOPLE}
    return Refusal(message, code="too_many")


def check_names_fit(names: list[str], others: list[str]) -> None:
    """Beside the `others`, who are in the class already."""
    if len(names) + len(others) > MAX_PEOPLE:
        raise _too_many()
    twice = [
        name
        for at, name in enumerate(names)
        if any(look_alike(name, other) for other in (*others, *names[:at]))
    ]
    if twice:
        message = _(
            "Are there two pupils called %(names)s? Add something that tells them apart, "
            "such as an initial. If it is one pupil, leave out the repeat."
        )
        raise Refusal(message % {"names": ", ".join(dict.fromkeys(twice))}, 409, "name_taken")
