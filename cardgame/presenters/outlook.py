"""What a step would do, shown before it is sent."""

from functools import cached_property
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _

from ..engine import battle
from ..engine.steps import Step
from ..engine.view import View, table_after
from .controls import scrap_warning
from .motion import square_name, target_owner

MOVES_SHIPS = frozenset({"build", "launch", "move", "tow", "push", "block"})


class Strength(NamedTuple):
    """One side's strength in a column, and how it is made up."""

    total: int
    ships: str  # their firepowers, as in "3+4"
    bonus: str  # signed, or nothing for an empty column


def strength(force: battle.Force) -> Strength:
    ships = "+".join(str(card.firepower) for card in force.cards)
    return Strength(force.strength, ships, {1: "+1", -1: "−1", 0: ""}[force.bonus])


class Change(TypedDict):
    letter: str
    square: str  # where a ship comes into the column, or else leaves it
    side: str  # "ours" or "theirs"
    leader: str  # "near", "far" or "level"
    before: int
    after: Strength
    note: str  # on the colour bonus, in a word or two


class Outlook(TypedDict):
    changes: list[Change]
    score: tuple[int, int]  # the mover's columns, then the other's
    text: str
    warning: str  # of a ship that a build would scrap


def _note(old: battle.Force, new: battle.Force) -> str:
    """A ship that is alone in its column always has the bonus, so that goes without saying."""
    if not (old.cards and new.cards) or new.bonus == old.bonus:
        return ""
    return _("bonus won") if new.bonus > 0 else _("bonus lost")


def _cells_touched(aim: Step) -> dict[str, str]:
    """By column: the cell that a ship leaves, and then the one that it comes to."""
    leaves = "" if aim.card else aim.source or aim.ship
    comes_to = "" if aim.verb == "block" else aim.target
    return {cell[0]: cell for cell in (leaves, comes_to) if cell}


class Forecaster:
    """Gives the outlooks of one position's aims. The view is the mover's."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.seat = view.table.mover
        self.skirmishes = {fight.column: fight for fight in battle.skirmishes(view.table)}
        self._known: dict[tuple[bool, str, str], Outlook] = {}

    def outlook(self, aim: Step) -> Outlook | None:
        """None for a step that moves no ship."""
        if aim.verb not in MOVES_SHIPS:
            return None
        # A tow does what a move does, and a launch what a build does.
        arrival = "" if aim.verb == "block" else aim.target
        key = aim.verb == "push", aim.card or aim.source or aim.ship, arrival
        if key not in self._known:
            self._known[key] = self._work_out(aim)
        return self._known[key]

    def _work_out(self, aim: Step) -> Outlook:
        table = table_after(self.view, aim)
        owner = self.seat if aim.verb == "block" else target_owner(aim, self.seat)
        changes = []
        for letter, cell in _cells_touched(aim).items():
            before, after = self.skirmishes[letter], battle.skirmish(table, letter)
            old, new = before.forces[owner], after.forces[owner]
            if (old.strength, old.bonus) == (new.strength, new.bonus):
                continue
            change = Change(
                letter=letter,
                square=square_name(cell, owner, self.seat),
                side="ours" if owner is self.seat else "theirs",
                leader={self.seat: "near", self.seat.other: "far", None: "level"}[after.winner],
                before=old.strength,
                after=strength(new),
                note=_note(old, new),
            )
            changes.append(change)
        won = battle.score(table)
        score = won[self.seat], won[self.seat.other]
        text = " ".join(map(self._sentence, changes)) or _("No column’s strength changes.")
        warning = scrap_warning(self.view.table, aim)
        return Outlook(changes=changes, score=score, text=text, warning=warning)

    @cached_property
    def _sentences(self) -> dict[str, str]:
        return {
            "ours": _("Your column %(letter)s: %(before)s → %(after)s"),
            "theirs": _("Their column %(letter)s: %(before)s → %(after)s"),
        }

    def _sentence(self, change: Change) -> str:
        said = self._sentences[change["side"]] % {**change, "after": change["after"].total}
        if not change["note"]:
            return f"{said}."
        is_won = change["after"].bonus == "+1"
        bonus = _("colour bonus won") if is_won else _("colour bonus lost")
        return f"{said}, {bonus}."
