"""The base of the commands that answer a file of JSON objects, one by one."""

import json
import os
import select
import sys
from argparse import ArgumentParser
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import IncrementalNewlineDecoder
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError

from .imports import lines_of
from .jsonlines import MAX_CHARACTERS, read_documents

CHUNK_BYTES = 1 << 16
PAUSE_SECONDS = 0.5


Answer = dict[str, Any] | str
"""A JSON line under --json, and otherwise a drawing for people."""


@contextmanager
def opened(source: str) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot read {source}: {error.strerror}") from None


def _lines(source: str) -> Iterator[str | None]:
    with opened(source) as file:
        yield from lines_of(file.read()) if file.seekable() else _piped(file.fileno())


def _piped(descriptor: int) -> Iterator[str | None]:
    """Each line of UTF-8 as it arrives, and None when the sender pauses."""
    decoder = IncrementalNewlineDecoder(getincrementaldecoder("utf-8-sig")("replace"), True)
    rest = ""
    while chunk := os.read(descriptor, CHUNK_BYTES):
        *lines, rest = (rest[: MAX_CHARACTERS + 1] + decoder.decode(chunk)).split("\n")
        yield from lines
        if not select.select([descriptor], [], [], PAUSE_SECONDS)[0]:
            yield None
    yield rest


class AnsweringCommand(BaseCommand):
    requires_system_checks = []
    refusals: tuple[type[Exception], ...] = ()
    """What `answer` raises for an input that it cannot answer."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON object, or one to a line; - for standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON line per input")

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        read = failed = 0
        for line, value, error in read_documents(_lines(options["file"])):
            if not error:
                try:
                    answer = self.answer(value, options)
                except self.refusals as refusal:
                    error = str(refusal)
            if error:
                failed += 1
                error = f"line {line}: {error}"
                answer = {"error": error} if options["json"] else f"Error on {error}"
            gap = "\n" if read else ""
            self._print(gap + answer if isinstance(answer, str) else json.dumps(answer))
            read += 1
        if not read:
            raise CommandError("The input is empty: it should hold one JSON object or more.")
        if failed:
            sys.exit(1)

    def _print(self, text: str) -> None:
        try:
            self.stdout.write(text.encode(errors="backslashreplace").decode())
            self.stdout.flush()
        except BrokenPipeError:  # the reader, `head` perhaps, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
