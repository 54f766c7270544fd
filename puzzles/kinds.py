"""The kinds of challenge."""

from typing import Any

from django.db import models

LESSON_NUMBERS = range(901, 1000)
FIRST_STEPS = range(911, 935)
"""Small boards that lead from the guided lesson to challenge 1."""
FIRST_AUTHORED_NUMBER = 1001


PLAY_TEST_PREFIX = "t"
"""Starts a play-test's fingerprint. A real one is hexadecimal."""

HOMEMADE_PREFIX = "w"
"""Starts the fingerprint of a challenge from a player's box."""


class ChallengeKind(models.TextChoices):
    LESSON = "lesson"
    BUILT_IN = "built_in"
    AUTHORED = "authored"
    DAILY = "daily"
    FRESH = "fresh"
    EDITION = "edition"  # a board that a numbered one had, kept for those who played it


LISTED_KINDS = (ChallengeKind.BUILT_IN, ChallengeKind.AUTHORED)
NUMBERED_KINDS = (ChallengeKind.LESSON, *LISTED_KINDS)


def kind_by_address(challenge: Any) -> ChallengeKind:
    """The kind of a challenge that was given none."""
    if challenge.edition_of_id:
        return ChallengeKind.EDITION
    if challenge.number is None:
        return ChallengeKind.DAILY if challenge.day else ChallengeKind.FRESH
    if challenge.number in LESSON_NUMBERS:
        return ChallengeKind.LESSON
    if challenge.number < FIRST_AUTHORED_NUMBER:
        return ChallengeKind.BUILT_IN
    return ChallengeKind.AUTHORED


class KindField(models.CharField):  # type: ignore[type-arg]
    """Fills itself in if it is left blank. Unlike `Model.save`, this covers `bulk_create` too."""

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        if not getattr(model_instance, self.attname):
            setattr(model_instance, self.attname, kind_by_address(model_instance))
        return super().pre_save(model_instance, add)
