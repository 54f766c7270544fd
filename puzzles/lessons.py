"""The words of the guided lesson, by the number of each of its boards."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from . import builtin, techniques
from .kinds import FIRST_STEPS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Lesson(NamedTuple):
    title: "StrOrPromise"
    task: "StrOrPromise"
    moral: "StrOrPromise"


LESSONS = {
    901: Lesson(
        _("Lay the tiles"),
        _(
            "Drag both tiles onto the board. The anchor needs the navy ship, with white sails, "
            "and the skull needs the pirate."
        ),
        _("Every tile must go on the board, and every clue needs its ship."),
    ),
    902: Lesson(
        _("Turn a tile"),
        _("These tiles do not fit upright. Press ↻ to turn one, then drag it into place."),
        _("A tile turns by quarters, and its ship turns with it."),
    ),
    903: Lesson(
        _("Broadsides"),
        _(
            "Ships fire from both sides, never ahead or behind. Lay the navy ship on its anchor "
            "and watch its line of fire, then keep the pirate out of it."
        ),
        _("A shot flies up to four cells along a row or a column."),
    ),
    904: Lesson(
        _("Rocks"),
        _("Both rows are under fire, but only one of these rocks is high enough to hide behind."),
        _("A high rock stops a shot. The low rock, by the palm, does not."),
    ),
    905: Lesson(
        _("Pirates win"),
        _("A new goal: the pirate must hit the navy ship, which must not hit back."),
        _("A ship that points its bow or stern at the enemy is helpless."),
    ),
    906: Lesson(
        _("Navy wins"),
        _("Now both pirates must be hit. A shot stops at the first ship that it meets."),
        _("Any ship shields what lies behind it, friend or enemy."),
    ),
    907: Lesson(
        _("Total war"),
        _("This time every ship must be hit. All fire at once, so a ship that is hit still fires."),
        _("That is all the rules. When you are stuck, Hint shows where to look, and why."),
    ),
}

WAY_IN = *LESSONS, *FIRST_STEPS
"""The boards that come before challenge 1, in order."""


def teaching_of(number: int | None, tileset: str) -> dict[str, Any]:
    """The fields of a `Playable` that make a lesson's or a technique's board teach."""
    lesson, idea = LESSONS.get(number or 0), techniques.BY_NUMBER.get(number or 0)
    task = lesson.task if lesson else idea.text if idea else ""
    is_pictured = bool(lesson) or tileset in builtin.small_sets()
    return {"task": str(task), "has_tools": not is_pictured, "is_pictured": is_pictured}


def next_on_the_way_in(number: int | None) -> int | None:
    """After the last of those boards comes challenge 1."""
    return dict(pairwise([*WAY_IN, 1])).get(number or 0)
