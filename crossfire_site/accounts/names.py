"""Which names a member can have, and when two names are the same."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

APOSTROPHES = "’‘ʼ"
"""Phones type one of these for '."""
LONE_ACUTE = " \u0301"
"""What normalising makes of ´, which some keyboards have in the apostrophe's place."""
HYPHEN = "\u2010"
JOINERS = "\u200c\u200d"
"""They do not show, but Persian and Indian names are spelt with them."""
SEPARATORS = "·・‧་׳״־"
"""Those within Catalan, Japanese, Chinese, Tibetan and Hebrew names."""
SIGNS = f" @.+-_'{APOSTROPHES}{HYPHEN}{JOINERS}{SEPARATORS}"
MAX_STACKED_MARKS = 5  # a taller stack is in no script, and covers the lines around it

SITE_NAMES = (
    _("You"),
    _("Opponent"),
    _("A guest"),
    _("Deleted player"),
)
"""What pages put where a name would be."""
PLAYER_NAMES = (
    *(_("Cadet"), _("Ensign"), _("Lieutenant"), _("Captain"), _("Commodore"), _("Admiral")),
    *(pgettext_lazy("seat", "South"), pgettext_lazy("seat", "North")),
)
"""The bots, and the guests of a match as a watcher sees them. A room has neither."""
NAME_RESERVED = _("The site itself calls some players that. Please choose another name.")

_BLANKS = "\u115f\u1160\u17b4\u17b5\u034f"
"""Unicode counts these as letters or marks, but they draw nothing."""
_PASTED = "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"
_UNSEEN = re.compile(f"[{JOINERS}{_BLANKS}\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_GREEK_ACCENT = re.compile("(?<=[α-ω\u0308])\u0301")


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, or in how they were typed.

    Members' rows store it, so a change here needs a migration.
    """
    key = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    key = _UNSEEN.sub("", key)
    key = re.sub(f"[{APOSTROPHES}]|{LONE_ACUTE}", "'", key)
    key = key.replace(HYPHEN, "-")
    key = key.replace("i\u0307", "i").replace("ı", "i")  # Turkish pairs its two i otherwise
    key = _GREEK_ACCENT.sub("", key)  # Greek is written in capitals without it
    return " ".join(unicodedata.normalize("NFC", key).split())


def sort_key(name: str) -> tuple[str, str]:
    """An accented letter goes with its plain one."""
    key = unicodedata.normalize("NFD", name_key(name))
    return "".join(letter for letter in key if not unicodedata.combining(letter)), key


def look_alike(one: str, other: str) -> bool:
    """As Ann does with a Cyrillic A, or Bill with two capital i's."""
    return (
        name_key(one) == name_key(other)
        or name_key(_in_latin(one)) == name_key(_in_latin(other))
        or _in_latin(one).replace("I", "l") == _in_latin(other).replace("I", "l")
    )


def look_key(name: str) -> str:
    """Equal for names whose letters look alike, and for a few others. Members' rows store it."""
    return name_key(_in_latin(name)).replace("i", "l")


@lru_cache(maxsize=4096)
def _in_latin(name: str) -> str:
    if name.isascii():
        return name
    from confusable_homoglyphs.confusables import confusables_data  # 1 MB, which few need

    def as_latin(letter: str) -> str:
        twins = (twin["c"] for twin in confusables_data.get(letter, ()) if not letter.isascii())
        return next((twin for twin in twins if twin.isascii()), letter)

    return "".join(map(as_latin, unicodedata.normalize("NFKD", _UNSEEN.sub("", name))))


def trimmed(name: str) -> str:
    """Without the unseen marks that come along when a name is copied from a page or a contact."""
    return name.strip(f" {_PASTED}")


def isolated(name: str) -> str:
    """For use in a sentence. One written from the right would turn the figures beside it round."""
    is_from_right = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_from_right else name


def validate_name(name: str) -> None:
    name = trimmed(unicodedata.normalize("NFKC", name))
    for character in name:
        is_writing = unicodedata.category(character)[0] in "LMN" and character not in _BLANKS
        if not is_writing and character not in SIGNS:
            is_seen = character.isprintable() and character not in _BLANKS
            shown = character if is_seen else f"U+{ord(character):04X}"
            message = _("A name cannot contain “%(sign)s”.")
            raise ValidationError(message, "invalid", {"sign": shown})
    if not any(character.isalnum() for character in name_key(name)):
        raise ValidationError(_("A name needs at least one letter or digit."), "invalid")
    marks = "".join("m" if unicodedata.category(one) == "Mn" else " " for one in name)
    if "m" * (MAX_STACKED_MARKS + 1) in marks:
        raise ValidationError(_("That is too many accents on one letter."), "invalid")
    if _looks_like_any(name, SITE_NAMES):
        raise ValidationError(NAME_RESERVED, "reserved")


def is_kept_for_players(name: str) -> bool:
    return _looks_like_any(name, PLAYER_NAMES)


def _looks_like_any(name: str, reserved: Sequence[object]) -> bool:
    """In any of the site's languages."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if any(look_alike(name, str(one)) for one in reserved):
                return True
    return False


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Fills itself from the name, even in `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = {"name_key": name_key, "look_key": look_key}[self.attname](model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class NameConverter:
    """A name in an address."""

    regex = "[^/]+"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        """Browsers drop "." and "..", which older members may be called. Wide dots fold back."""
        return value.replace(".", "．") if value in (".", "..") else value
