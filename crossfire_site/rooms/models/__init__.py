from .classes import IDLE_CLASS, Classroom, Pupil, Tablet
from .rooms import (
    IDLE_ROOM,
    MAX_EXERCISES,
    MAX_PEOPLE,
    TOPIC_PREFIX,
    TOURNAMENTS,
    Exercise,
    Kind,
    Pairing,
    Place,
    Room,
)

__all__ = [
    "IDLE_CLASS",
    "IDLE_ROOM",
    "MAX_EXERCISES",
    "MAX_PEOPLE",
    "TOPIC_PREFIX",
    "TOURNAMENTS",
    "Classroom",
    "Exercise",
    "Kind",
    "Pairing",
    "Place",
    "Pupil",
    "Room",
    "Tablet",
]
