"""Ship cards, and the numbers that a game is played with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from string import ascii_lowercase

from .errors import InvalidInput, quoted

BATTLE = "BATTLE"
BATTLE_DEPTH = 6
"""The battle card is one of this many at the bottom of the pile."""
MAX_CARDS = 200
MAX_COLOURS = 8

LIGHTS = {
    "F": (0, 1),
    "FR": (1, 1),
    "R": (1, 0),
    "BR": (1, -1),
    "B": (0, -1),
    "BL": (-1, -1),
    "L": (-1, 0),
    "FL": (-1, 1),
}
"""Each light as (to the owner's right, towards the enemy), clockwise from forward."""


class Power(StrEnum):
    SCOUT = "scout"
    LAUNCH = "launch"
    TOW = "tow"
    PUSH = "push"
    RECHARGE = "recharge"
    DRAIN = "drain"
    SALVAGE = "salvage"
    BLOCK = "block"


def _check_number(name: str, value: object, least: int, most: int | None) -> None:
    if type(value) is int and value >= least and (most is None or value <= most):
        return
    if most is None:
        raise InvalidInput(
            "%(name)s must be a whole number, %(least)s or more, not %(value)s",
            name=name,
            least=least,
            value=quoted(value),
        )
    raise InvalidInput(
        "%(name)s must be a whole number, from %(least)s to %(most)s, not %(value)s",
        name=name,
        least=least,
        most=most,
        value=quoted(value),
    )


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    colour: str
    cost: int
    firepower: int
    energy: int
    power: Power
    lights: tuple[str, ...]

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W_]{1,16}", self.id):
            raise InvalidInput(
                "id must be 1 to 16 letters and digits, not %(value)s", value=quoted(self.id)
            )
        if self.id == BATTLE:
            raise InvalidInput("id %(battle)s is kept for the battle card", battle=BATTLE)
        if not self.colour:
            raise InvalidInput("colour is empty")
        _check_number("cost", self.cost, 0, 4)
        _check_number("firepower", self.firepower, 0, 9)
        _check_number("energy", self.energy, 0, 9)
        for light in self.lights:
            if light not in LIGHTS:
                raise InvalidInput(
                    "light %(value)s is not one of %(choices)s",
                    value=quoted(light),
                    choices=", ".join(LIGHTS),
                )


@dataclass(frozen=True)
class Rules:
    columns: int = 5
    rows: int = 3
    exits: tuple[str, ...] = ("b", "c", "d")
    opening_hand: int = 4
    hand_limit: int = 5
    markers: int = 50
    blanks: int = 3
    stall_turns: int = 20
    tie_break: bool = False  # whether total strength settles a level count of skirmishes

    def __post_init__(self) -> None:
        _check_number("columns", self.columns, 1, 9)
        _check_number("rows", self.rows, 1, 6)
        _check_number("hand_limit", self.hand_limit, 1, 8)
        _check_number("opening_hand", self.opening_hand, 0, self.hand_limit)
        _check_number("markers", self.markers, 0, None)
        _check_number("blanks", self.blanks, 0, None)
        _check_number("stall_turns", self.stall_turns, 1, 30)
        if not isinstance(self.tie_break, bool):
            raise InvalidInput(
                "tie_break must be true or false, not %(value)s", value=quoted(self.tie_break)
            )
        if not self.exits:
            raise InvalidInput("exits must name at least one column")
        for column in self.exits:
            if column not in self.letters:
                raise InvalidInput(
                    "exit %(value)s is not a column, a to %(last)s",
                    value=quoted(column),
                    last=self.letters[-1],
                )

    @cached_property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_lowercase[: self.columns])

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """The cells of one player's grid."""
        return tuple(f"{column}{row + 1}" for column in self.letters for row in range(self.rows))

    @cached_property
    def exit_cells(self) -> tuple[str, ...]:
        return tuple(f"{column}1" for column in self.letters if column in self.exits)


def check_deck(rules: Rules, cards: Sequence[Card]) -> None:
    """Raise InvalidInput unless a game can be played with these cards under these rules."""
    if len(cards) > MAX_CARDS:
        raise InvalidInput(
            "there are %(count)s cards, and at most %(most)s are allowed",
            count=len(cards),
            most=MAX_CARDS,
        )
    if len(cards) < 2 * rules.opening_hand:
        raise InvalidInput(
            "%(count)s cards are too few to deal %(hand)s each",
            count=len(cards),
            hand=rules.opening_hand,
        )
    if (colours := len({card.colour for card in cards})) > MAX_COLOURS:
        raise InvalidInput(
            "there are %(count)s colours, and at most %(most)s are allowed",
            count=colours,
            most=MAX_COLOURS,
        )
    seen = set()
    for card in cards:
        if card.id in seen:
            raise InvalidInput("two cards have the id %(card)s", card=card.id)
        if card.cost >= rules.hand_limit:
            raise InvalidInput(
                "card %(card)s must cost less than the hand limit of %(limit)s",
                card=card.id,
                limit=rules.hand_limit,
            )
        seen.add(card.id)
