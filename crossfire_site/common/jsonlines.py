"""Reads JSON as people save it: one object, or one to a line, in any usual encoding."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

MOST_CHARACTERS = 4_000_000
"""The size limit of one object."""

PAUSE = b""
"""A chunk that says the sender has stopped for now, and may be waiting for an answer."""

_LINE_END = re.compile(r"\r\n|\r|\n")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_UNDECODED = re.compile("[\udc80-\udcff]")


class Document(NamedTuple):
    line: int
    value: Any = None
    error: str = ""


def read_documents(chunks: Iterable[bytes]) -> Iterator[Document]:
    """Each object as soon as its last line has arrived. A bad one spoils no other."""
    pending: list[str] = []
    first = number = depth = size = 0
    for line in _lines(_decode(chunks)):
        if line is not None:
            number += 1
            if not pending:
                if not line.strip():
                    continue
                first, depth, size = number, 0, 0
            pending.append(line)
            depth += _depth(line)
            size += len(line) + 1
            if depth > 0 and size <= MOST_CHARACTERS and (number > first or _is_opening(line)):
                continue
        yield from _documents(pending, first)
        pending = []
    yield from _documents(pending, first)


def _documents(lines: list[str], first: int) -> Iterator[Document]:
    if not lines:
        return
    whole = _parse("\n".join(lines), first)
    if whole.error and any(line.startswith("{") for line in lines[1:]):
        # Not an object over several lines, but a cut-off line and the lines after it.
        yield from (_parse(line, n) for n, line in enumerate(lines, first) if line.strip())
    else:
        yield whole


def _parse(text: str, line: int) -> Document:
    if len(text) > MOST_CHARACTERS:
        return Document(line, error=f"the object is over {MOST_CHARACTERS:,} characters long")
    try:
        return Document(line, json.loads(text, parse_float=_number))
    except json.JSONDecodeError as error:
        reason = f"not JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        return Document(line + error.lineno - 1, error=reason)
    except RecursionError:
        return Document(line, error="the JSON is nested too deeply")
    except ValueError:
        return Document(line, error="a number has too many digits")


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


def _decode(chunks: Iterable[bytes]) -> Iterator[str | None]:
    """Text, or None for a pause."""
    decoder = None
    for chunk in chunks:
        if chunk == PAUSE:
            yield None
            continue
        if decoder is None:
            encoding = json.detect_encoding(chunk)
            errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
            decoder = codecs.getincrementaldecoder(encoding)(errors)
        yield decoder.decode(chunk)
    if decoder:
        yield decoder.decode(b"", final=True)


def _lines(texts: Iterable[str | None]) -> Iterator[str | None]:
    rest, after_return = "", False
    for text in texts:
        if text is None:
            yield None
        elif text:
            *lines, tail = _LINE_END.split(text.removeprefix("\n") if after_return else text)
            after_return = text.endswith("\r")
            for line in lines:
                yield _mended(rest + line)
                rest = ""
            if len(rest) <= MOST_CHARACTERS:  # past that it is refused, so keep no more
                rest += tail
    if rest:
        yield _mended(rest)


def _mended(line: str) -> str:
    """A line that was not UTF-8 is taken as Windows-1252."""
    if _UNDECODED.search(line):
        line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    return line.removeprefix("\ufeff")
