from .challenges import Challenge, Collection, DeletedNumber, Entry, TileSet
from .progress import Attempt, Outcome, Progress

__all__ = [
    "Attempt",
    "Challenge",
    "Collection",
    "DeletedNumber",
    "Entry",
    "Outcome",
    "Progress",
    "TileSet",
]
