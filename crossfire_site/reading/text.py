"""A file's bytes as lines of text, each as soon as it has arrived."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from math import inf

from charset_normalizer import from_bytes

PAUSE = b""
"""A chunk that says the sender has stopped for now, and may be waiting for an answer."""

ENCODINGS = ["utf_8", "cp1252"]
"""The likelier first: all but a few lines of UTF-8 would pass as Windows-1252 too."""

_LINE_END = re.compile(rb"\r\n|\r|\n")


def read_lines(chunks: Iterable[bytes], max_bytes: float = inf) -> Iterator[str | None]:
    """Each line, or None for a pause. A line of over `max_bytes` may lose the rest."""
    rest, after_return = b"", False
    for chunk in _in_single_bytes(chunks):
        if chunk == PAUSE:
            yield None
            continue
        *lines, tail = _LINE_END.split(chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        for line in lines:
            yield _decode(rest + line)
            rest = b""
        if len(rest) <= max_bytes:
            rest += tail
    if rest:
        yield _decode(rest)


def _decode(line: bytes) -> str:
    """Line by line, since a file may be joined from several that were saved in different ways."""
    if line.isascii():
        return line.decode()
    # A line is too short for its "mess" to say anything, so no encoding is ruled out by that.
    matches = from_bytes(line, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    encoding = min((one.encoding for one in matches), key=ENCODINGS.index, default=ENCODINGS[-1])
    return line.decode(encoding, "replace").removeprefix("\ufeff")


def _in_single_bytes(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """UTF-16 and UTF-32 become UTF-8, since a line end cannot be found in their bytes."""
    wide, is_first = None, True
    for chunk in chunks:
        if chunk and is_first:
            encoding, is_first = json.detect_encoding(chunk), False
            if not encoding.startswith("utf-8"):
                wide = codecs.getincrementaldecoder(encoding)("replace")
        if chunk == PAUSE or wide is None:
            yield chunk
        elif text := wide.decode(chunk):
            yield text.encode()
    if wide and (text := wide.decode(b"", final=True)):
        yield text.encode()
