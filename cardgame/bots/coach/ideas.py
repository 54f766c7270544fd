"""The strategy guide's ideas, and the one that each kind of mistake goes against."""

from enum import StrEnum, auto

from .causes import Kind


class Idea(StrEnum):
    """In the order in which a match meets them."""

    CARDS = auto()
    EXITS = auto()
    EDGES = auto()
    LAUNCH = auto()
    COLUMNS = auto()
    ENERGY = auto()
    PUSH = auto()
    BLOCK = auto()
    ENDING = auto()


KINDS = {
    Idea.CARDS: (
        Kind.UNBUILT,
        Kind.SHORT_OF_CARDS,
        Kind.PAID,
        Kind.WEAKER_SHIP,
        Kind.MISSED_SALVAGE,
    ),
    Idea.EXITS: (Kind.CLOGGED, Kind.SCRAPPED),
    Idea.EDGES: (Kind.MISSED_EDGE,),
    Idea.LAUNCH: (Kind.MISSED_LAUNCH, Kind.SLOW_BUILD, Kind.NO_LAUNCHER),
    Idea.COLUMNS: (Kind.OVERTAKEN, Kind.OUTBUILT, Kind.GAVE_UP, Kind.MISSED_COLUMN),
    Idea.ENERGY: (Kind.SPENT, Kind.DRAINED, Kind.MISSED_DRAIN),
    Idea.PUSH: (Kind.PUSHED, Kind.MISSED_PUSH),
    Idea.BLOCK: (Kind.BLOCKED, Kind.MISSED_BLOCK),
    Idea.ENDING: (Kind.RISKED, Kind.UNHURRIED, Kind.UNDER_FIVE, Kind.BEHIND),
}

IDEA_OF = {kind: idea for idea, kinds in KINDS.items() for kind in kinds}
"""A matter of position has none."""
