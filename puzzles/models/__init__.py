from .challenges import Challenge, Collection, DeletedNumber, Difficulty, Entry, TileSet
from .progress import Attempt, Outcome, Progress

__all__ = [
    "Attempt",
    "Challenge",
    "Collection",
    "DeletedNumber",
    "Difficulty",
    "Entry",
    "Outcome",
    "Progress",
    "TileSet",
]
