"""The techniques, as the page of techniques and the hints name them."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from .engine.reasoning.steps import Technique

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Idea(NamedTuple):
    technique: Technique
    number: int | None  # of its tiny board
    name: "StrOrPromise"
    text: "StrOrPromise"

    @property
    def following(self) -> "Idea | None":
        return BY_NUMBER.get(self.number + 1) if self.number else None


SHAPES = (
    Idea(
        Technique.NOOK,
        951,
        _("The nook"),
        _("Every cell needs a tile. Start in corners and narrow places, where few tiles fit."),
    ),
    Idea(
        Technique.CLUE,
        952,
        _("A ship for the clue"),
        _("A clue needs a ship of its side. Often only one tile can bring one there."),
    ),
    Idea(
        Technique.LAST_PLACE,
        953,
        _("The last place"),
        _("Every tile must go somewhere. A large or awkward one soon has only one place left."),
    ),
    Idea(
        Technique.OUTLINE,
        954,
        _("Shapes first"),
        _(
            "You often know where a tile lies before you know how it is turned. "
            "Mark its outline, and let the ships decide later."
        ),
    ),
    Idea(
        Technique.GAP,
        955,
        _("Leave no gap"),
        _(
            "A tile must not cut off cells that the others cannot fill. "
            "That depends on its outline alone, so one look rules out all its turns there."
        ),
    ),
)
SHIPS = (
    Idea(
        Technique.OPEN_WATER,
        956,
        _("Open water"),
        _("If no tile can put a ship on a cell, mark it. No shooter or shield can stand there."),
    ),
    Idea(
        Technique.HEADING,
        957,
        _("The heading"),
        _(
            "You may know which way a ship lies before you know its tile. "
            "Mark it, and you know its line of fire."
        ),
    ),
)
SAFE = (
    Idea(
        Technique.HOLD_FIRE,
        958,
        _("Hold your fire"),
        _("A ship must not turn its side to an enemy that has to stay safe."),
    ),
    Idea(
        Technique.SHIELD,
        959,
        _("A friend as a shield"),
        _(
            "If an enemy that must stay safe is in a ship’s line of fire, "
            "a friend of that ship must stand between them."
        ),
    ),
)
HIT = (
    Idea(
        Technique.REACH,
        960,
        _("Out of reach"),
        _("A ship that must be hit cannot hide. Rule out any way that leaves no shot at it."),
    ),
    Idea(
        Technique.SHOOTER,
        961,
        _("The only shooter"),
        _("If a ship can be hit from only one place, an enemy stands there, with its side to it."),
    ),
    Idea(
        Technique.RAKE,
        962,
        _("Raking fire"),
        _(
            "When only one side may be hit, the shot must come from ahead or behind. "
            "From the side, the target would hit back."
        ),
    ),
    Idea(
        Technique.CLEAR_LINE,
        963,
        _("A clear line"),
        _(
            "If the shot can only come along one line, an enemy stands somewhere in it, "
            "and no ship stands in the way."
        ),
    ),
)
STUCK = (
    Idea(
        Technique.WHAT_IF,
        964,
        _("What if?"),
        _(
            "Suppose that a tile lies one way, and follow what that forces. "
            "If you come to a dead end, it does not lie that way."
        ),
    ),
    Idea(
        Technique.SEARCH,
        None,
        _("Trial and error"),
        _(
            "A few boards have no short reason, and a hint then says so. "
            "Try each way to its end. No numbered challenge that comes with the site needs this."
        ),
    ),
)

CHAPTERS = (
    (_("Shapes, in every mode"), SHAPES),
    (_("What stands on a cell, in every mode"), SHIPS),
    (_("Ships that must stay safe: every mode but Total war"), SAFE),
    (_("Ships that must be hit: every mode but Peace"), HIT),
    (_("When nothing else works"), STUCK),
)
IDEAS = {idea.technique: idea for _title, ideas in CHAPTERS for idea in ideas}
BY_NUMBER = {idea.number: idea for idea in IDEAS.values() if idea.number}
