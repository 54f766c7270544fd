import json
from collections.abc import Callable


class InvalidInput(ValueError):
    """A tile set, challenge or laid tile that the formats do not allow.

    Its text is a template, which translators are given. A value may be the fault that caused it.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text, self.values = text, values

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.text) % {
            name: value.worded(translate) if isinstance(value, InvalidInput) else value
            for name, value in self.values.items()
        }


class GaveUp(Exception):
    """A search ran out of budget, so its count is unknown."""


def quoted(value: object) -> str:
    """The start of a value from a file, as JSON spells it."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return text if len(text) <= 40 else f"{text[:40]}…"


class Budget:
    """Counts the placements that reasoning looks at."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.spent = 0

    def spend(self, count: int = 1) -> None:
        self.spent += count
        if self.spent > self.most:
            raise GaveUp(f"gave up after looking at {self.most:,} placements: too hard to explain")
