"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from django.utils.translation import gettext as _

from .imports import Rejected, lines_of, on_line
from .jsonlines import plain_key

SEPARATORS = ",;\t|"
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_TITLE_LINES = 50

_FORMULA = re.compile(r"'*[-=+@]")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)

Row = tuple[int, dict[str, str]]
"""Its line, and its stripped cells by the header's names in lower case."""


def write_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Text that would be run as a formula gets an apostrophe, which `read_csv` takes off."""
    file = StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(
        [f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in row] for row in rows
    )
    return file.getvalue()


def read_csv(content: bytes, columns: Sequence[str], faults: list[str]) -> Iterator[Row]:
    """The rows below the header that names these columns. A broken row adds to `faults`."""
    if content.startswith(WORKBOOKS):
        raise Rejected(
            _("This is a workbook. In your spreadsheet, choose File, Save As, and “CSV UTF-8”.")
        )
    lines = lines_of(content)
    start, separator, header = _header(lines, columns)
    body = (f"{line}\n" for line in lines[start:])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    line, width = start + 1, max(index for index, name in enumerate(header, 1) if name)
    try:
        for cells in reader:
            is_run_on = any("\n" in cell for cell in cells)
            cells = [_unguarded(cell.strip()) for cell in cells]
            named = list(zip(header, cells, strict=False))
            if is_run_on and len(cells) < width:
                faults.append(on_line(line, _("a quote is opened here, and not closed")))
            elif any(cells[width:]):
                text = _(
                    "it has more cells than the header. Put text that holds %(mark)r in quotes"
                )
                faults.append(on_line(line, text % {"mark": separator}))
            elif any(cells) and [plain_key(cell) for cell in cells] != header:
                yield line, {name: cell for name, cell in named if name}
            line = start + reader.line_num + 1
    except csv.Error:
        faults.append(on_line(line, _("a cell is too long: is a closing quote missing?")))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _header(lines: list[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line that names most of the columns: its number, its separator and its names."""
    said = _SEPARATOR_LINE.fullmatch(lines[0]) if lines else None
    separators = said[1] if said and said[1] != '"' else SEPARATORS
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(separators)]
    readings = [
        (number, mark, [plain_key(name) for name in _cells(line[:10_000], mark)])
        for number, line in filled[:MAX_TITLE_LINES]
        for mark in separators
    ]
    best = max(readings, key=lambda one: len({*columns} & {*one[2]}), default=None)
    if best is None or not {*columns} & {*best[2]}:
        text = _("No line is a header. One must name the columns %(names)s.")
        raise Rejected(text % {"names": ", ".join(columns)})
    number, _separator, names = best
    wrong = [
        _("the header has no column “%(name)s”") % {"name": name}
        if name not in names
        else _("the header has more than one column “%(name)s”") % {"name": name}
        for name in columns
        if names.count(name) != 1
    ]
    if wrong:
        raise Rejected(*(on_line(number, fault) for fault in wrong))
    return best


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
