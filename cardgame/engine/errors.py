import json
from collections.abc import Callable
from enum import Enum


class InvalidInput(ValueError):
    """A deck, a rules block or a record that the formats do not allow.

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


class MalformedStep(ValueError):
    """Words that are not a step in any position."""


class Why(Enum):
    """Why a well-formed step cannot be played."""

    GAME_OVER = "the game is over"
    ACTIVATING = "a turn that has spent a marker can only go on activating, or end"
    NOTHING_TO_END = "only a turn that has spent a marker can be ended"
    HAND_FULL = "the hand is full"
    NOT_IN_HAND = "that card is not in the hand"
    NOT_AN_EXIT = "ships are built on an exit"
    WRONG_PAYMENT = "the payment must be as many other cards of the hand as the ship costs"
    NO_SHIP = "the mover has no ship there"
    SHIP_SPENT = "that ship has no room for a marker"
    NO_MARKERS = "the supply has no marker left"
    ONE_SHIP_ONLY = "after two markers on one ship, no other ship can take one"
    WRONG_POWER = "that ship has another power"
    BAD_TARGET = "that move or power cannot be aimed there"


class IllegalStep(ValueError):
    """A step that the rules forbid in this position."""

    def __init__(self, why: Why) -> None:
        super().__init__(why.value)
        self.why = why


def quoted(value: object) -> str:
    """The start of a value from a file, as JSON spells it."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return text if len(text) <= 40 else f"{text[:40]}…"
