"""The released name of `making.generator`."""

from .making.generator import (
    MOST_EFFORT_A_TILE,
    MOST_WAYS,
    REASONING_BUDGET,
    SEARCH_BUDGET,
    STARTER_SHARE_OF_CLUES,
    Graded,
    Work,
    attempts,
    challenges,
    graded,
    random_islands,
    random_solution,
)

__all__ = [
    "MOST_EFFORT_A_TILE",
    "MOST_WAYS",
    "REASONING_BUDGET",
    "SEARCH_BUDGET",
    "STARTER_SHARE_OF_CLUES",
    "Graded",
    "Work",
    "attempts",
    "challenges",
    "graded",
    "random_islands",
    "random_solution",
]
