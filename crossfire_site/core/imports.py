"""What every import shares: its faults and its report."""

from dataclasses import dataclass, field
from enum import StrEnum
from io import StringIO
from typing import Any, NamedTuple
from unicodedata import category

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from .digests import digest

MAX_FAULTS = 200
ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
"""The likelier first. Latin-1 takes any bytes, so that one of no encoding spoils only itself."""


class Rejected(Exception):
    """A file has faults, so none of it is imported."""

    def __init__(self, *faults: str) -> None:
        self.faults = list(faults[:MAX_FAULTS])
        if len(faults) > MAX_FAULTS:
            self.faults.append(_("and %(count)s more") % {"count": len(faults) - MAX_FAULTS})
        super().__init__("\n".join(self.faults))


def on_line(line: int, text: object) -> str:
    return _("line %(line)s: %(text)s") % {"line": line, "text": text}


def in_field(where: str, cause: object) -> str:
    return _("%(where)s: %(cause)s") % {"where": where, "cause": cause}


def check_size(content: bytes, most: int) -> None:
    if len(content) > most:
        raise Rejected(_("The file is over the limit of %(size)s MB.") % {"size": most // 10**6})


def lines_of(content: bytes) -> list[str]:
    """A file's text. The library would rule out more for being a "mess", as short JSON is."""
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=0.9)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default="\ufffd")
    return [line.rstrip("\n") for line in StringIO(str(text), newline=None)]


def is_plain_text(text: str) -> bool:
    """Whether it can be stored and shown on one line."""
    return not any(category(character) in ("Cc", "Cs", "Zl", "Zp") for character in text)


class Effect(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    SAME = "same"


class Change(NamedTuple):
    effect: Effect
    row: Any
    detail: str = ""  # what it replaces
    stamp: str = ""  # a digest of that


@dataclass
class Report:
    changes: list[Change] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def count(self, effect: Effect) -> int:
        return sum(change.effect is effect for change in self.changes)

    @property
    def stamp(self) -> str:
        """It differs if what the import would replace has changed."""
        return digest([[change.effect, change.stamp] for change in self.changes])

    @property
    def summary(self) -> str:
        counts = {effect.value: self.count(effect) for effect in Effect}
        return _("%(added)s added, %(changed)s changed, %(same)s there already.") % counts
