"""The short codes that people read off a wall and type."""

import secrets
import unicodedata

LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
"""No vowel, so that no code spells a word, and no sign that looks like another."""

ROOM_CODE_LENGTH = 6
OWN_CODE_LENGTH = 8
"""Of a code that lets its holder act as someone, and so must be harder to guess."""


def new_code(length: int = ROOM_CODE_LENGTH) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def new_own_code() -> str:
    return new_code(OWN_CODE_LENGTH)


def read_code(text: str) -> str:
    """Letter case, spaces, dashes and a keyboard's wide forms make no difference."""
    typed = unicodedata.normalize("NFKC", text[:100]).upper()
    return "".join(sign for sign in typed if sign.isalnum())
