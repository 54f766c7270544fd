import json


class InvalidInput(ValueError):
    """A tile set, challenge or laid tile that the formats do not allow."""


class GaveUp(Exception):
    """A search ran out of budget, so its count is unknown."""


def quoted(value: object) -> str:
    """The start of a value from a file, as JSON spells it."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return text if len(text) <= 40 else f"{text[:40]}…"
