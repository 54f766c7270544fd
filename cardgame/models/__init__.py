"""Armada's tables. Migrations name the two functions here."""

from .coaching import Advice, Retry, Review
from .decks import Deck, LabRun
from .matches import Match, PlayedStep, new_code, no_offers_made
from .progress import Rating, RatingChange, TacticProgress

__all__ = [
    "Advice",
    "Deck",
    "LabRun",
    "Match",
    "PlayedStep",
    "Rating",
    "RatingChange",
    "Retry",
    "Review",
    "TacticProgress",
    "new_code",
    "no_offers_made",
]
