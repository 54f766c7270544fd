"""What can be wrong with a turn, and the trials that put each suspicion to the test."""

from enum import StrEnum, auto
from typing import NamedTuple

from ...engine.table import Table


class Kind(StrEnum):
    # The turn allowed a reply.
    PUSHED = auto()
    DRAINED = auto()
    BLOCKED = auto()
    OVERTAKEN = auto()
    OUTBUILT = auto()
    # It misjudged the battle card.
    RISKED = auto()
    UNHURRIED = auto()
    UNDER_FIVE = auto()
    BEHIND = auto()
    # It passed over a power.
    MISSED_PUSH = auto()
    MISSED_DRAIN = auto()
    MISSED_BLOCK = auto()
    MISSED_SALVAGE = auto()
    # It used up something that is needed later.
    SCRAPPED = auto()
    CLOGGED = auto()
    SPENT = auto()
    PAID = auto()
    SHORT_OF_CARDS = auto()
    # It put the fleet's strength in the wrong place.
    GAVE_UP = auto()
    MISSED_EDGE = auto()
    MISSED_COLUMN = auto()
    WEAKER_SHIP = auto()
    # It left a ship in the hand.
    MISSED_LAUNCH = auto()
    UNBUILT = auto()
    NO_LAUNCHER = auto()
    # It spent the whole turn on one ship.
    SLOW_BUILD = auto()
    # No cause passed its trial.
    POSITION = auto()


REPLIES = Kind.PUSHED, Kind.DRAINED, Kind.BLOCKED, Kind.OVERTAKEN
"""The causes that are seen in the reply."""

PARRIES = Kind.MISSED_DRAIN, Kind.MISSED_BLOCK
"""The unused powers that could have stopped a reply."""


class Cause(NamedTuple):
    kind: Kind
    column: str = ""
    card: str = ""  # the ship that it is about


class Ban(NamedTuple):
    """Steps that the reply may not take."""

    verbs: tuple[str, ...]
    card: str = ""  # only those that move this ship
    column: str = ""  # only those that bring a ship into this column


class Trial(NamedTuple):
    """One change that takes a suspected cause away. Both turns are then weighed again."""

    bans: tuple[Ban, ...] = ()
    played: Table | None = None  # in place of the table that the played turn leaves
    better: Table | None = None
    given_back: tuple[str, ...] = ()  # cards that return to the hand after the played turn
    draws: int = 0  # cards that are drawn for free after the played turn
    unbuilt: tuple[str, ...] = ()  # cards that return to the hand after the better turn
    paid: tuple[str, ...] = ()  # and those that leave it
    has_respite: bool = False  # the pile is made longer, so that the battle is further off
