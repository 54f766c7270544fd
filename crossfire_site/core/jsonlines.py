"""Reads JSON as people save it: one object, a list of them, or one to a line.

It strips strings, gives keys in lower case, and reads a number in quotes as that number.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from .numbers import is_ambiguous, whole_number

MAX_CHARACTERS = 4_000_000
"""The size limit of one object."""

MAX_DEPTH = 32
KEYED_BY_NAME = "tiles"
"""The keys of this object are an author's names, and keep their case."""

NUMBER_KEYS = {
    *("number", "position", "turn", "width", "height", "range"),
    *("format", "cost", "firepower", "energy"),
    *("columns", "rows", "opening_hand", "hand_limit", "markers", "blanks", "stall_turns"),
}
"""Every key of ours that holds a number. Under any other, "1984" is text, as a title may be."""

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_BETWEEN_ITEMS = re.compile(r"[\s,[]*")


class _Ambiguous(ValueError):
    pass


class Document(NamedTuple):
    line: int
    value: Any = None
    error: str = ""


def read_documents(lines: Iterable[str | None]) -> Iterator[Document]:
    """Each object as soon as its last line has arrived. A bad one spoils no other.

    None says that the sender has paused, and may be waiting for an answer.
    """
    pending: list[str] = []
    first = number = depth = size = 0
    for line in lines:
        if line is not None:
            number += 1
            if not pending:
                if not line.strip():
                    continue
                first, depth, size = number, 0, 0
            pending.append(line)
            depth += _depth(line)
            size += len(line) + 1
            if depth > 0 and size <= MAX_CHARACTERS and (number > first or _is_opening(line)):
                continue
        yield from _documents(pending, first)
        pending = []
    yield from _documents(pending, first)


def _documents(lines: list[str], first: int) -> Iterator[Document]:
    if not lines:
        return
    text = "\n".join(lines)
    whole = _parse(text, first)
    if whole.error and any(line.startswith("{") for line in lines[1:]):
        # Not an object over several lines, but a cut-off line and the lines after it.
        yield from (_parse(line, n) for n, line in enumerate(lines, first) if line.strip())
    elif isinstance(whole.value, list) and {*map(type, whole.value)} == {dict}:
        yield from map(Document, _item_lines(text, first), whole.value)
    else:
        yield whole


def _item_lines(text: str, line: int) -> Iterator[int]:
    """The line on which each object of a list starts."""
    decoder, start, end = json.JSONDecoder(), 0, 0
    while (gap := _BETWEEN_ITEMS.match(text, end)) and text.startswith("{", gap.end()):
        line += text.count("\n", start, gap.end())
        yield line
        start = gap.end()
        end = decoder.raw_decode(text, start)[1]


def _parse(text: str, line: int) -> Document:
    if len(text) > MAX_CHARACTERS:
        reason = _("the object is over %(most)s million characters long")
        return Document(line, error=reason % {"most": MAX_CHARACTERS // 10**6})
    steps = (1 if mark[0] in "[{" else -1 for mark in _BRACKET.finditer(_STRING.sub("", text)))
    if any(depth > MAX_DEPTH for depth in accumulate(steps)):
        reason = _("the JSON is nested more than %(most)s deep")
        return Document(line, error=reason % {"most": MAX_DEPTH})
    try:
        return Document(line, _tidy(json.loads(text, parse_float=_number, object_pairs_hook=tuple)))
    except json.JSONDecodeError as error:
        values = {"column": error.colno, "cause": _syntax_fault(error)}
        reason = _("not JSON at column %(column)s: %(cause)s") % values
        return Document(line + error.lineno - 1, error=reason)
    except _Ambiguous as error:
        return Document(line, error=str(error))
    except ValueError:
        return Document(line, error=_("a number has too many digits"))


def _syntax_fault(error: json.JSONDecodeError) -> str:
    causes = {
        "Expecting value": _("a value is missing, or text has no double quotes"),
        "Expecting property": _("a key in double quotes is missing, or a comma is left over"),
        "Expecting ','": _("a comma or a closing bracket is missing"),
        "Expecting ':'": _("a colon is missing"),
        "Illegal trailing comma": _("a comma is left over"),
        "Unterminated string": _("a quote is opened here, and not closed"),
        "Invalid control": _("a quoted text holds a tab or a line break"),
        "Invalid \\": _("a backslash must be written twice"),
        "Extra data": _("something follows the end of the object"),
    }
    return next((said for start, said in causes.items() if error.msg.startswith(start)), error.msg)


def plain_key(text: str) -> str:
    key = text.strip().lower()
    return "colour" if key == "color" else key


def _tidy(value: Any, keeps_case: bool = False) -> Any:
    """An object arrives as a tuple of pairs, so that a repeated key is seen."""
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    if not isinstance(value, tuple):
        return value.strip() if isinstance(value, str) else value
    tidied: dict[str, Any] = {}
    for written, raw in value:
        key = written.strip() if keeps_case else plain_key(written)
        item = _tidy(raw, key == KEYED_BY_NAME)
        if key in NUMBER_KEYS and isinstance(item, str) and not is_ambiguous(item):
            item = whole_number(item)
        if key in tidied and tidied[key] != item:
            text = _("%(key)s is given twice, with different values")
            raise _Ambiguous(text % {"key": json.dumps(key[:40])})
        tidied.setdefault(key, item)
    return tidied


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _is_opening(line: str) -> bool:
    """Whether the line is good JSON as far as it goes."""
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        return error.pos >= len(line.rstrip())
    except (RecursionError, ValueError):
        pass
    return False
