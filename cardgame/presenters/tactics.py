"""A tactic's page, and the list of them all."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from .. import words
from ..engine.pointing import path_of
from ..engine.steps import Step
from ..engine.view import View
from ..models import TacticProgress
from ..tactics.tactic import Hint, Moment, Tactic
from . import log
from .names import display_names
from .table import Column, TablePage

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Mark(NamedTuple):
    name: "StrOrPromise"
    sign: str
    is_solved: bool = True


MARKS = {
    "first_try": Mark(gettext_lazy("At the first try"), "★"),
    "retried": Mark(gettext_lazy("After another try"), "✓"),
    "hinted": Mark(pgettext_lazy("a tactic", "With a hint"), "?"),
    "shown": Mark(gettext_lazy("After seeing the solution"), "="),
    "revealed": Mark(gettext_lazy("Solution seen"), "!", is_solved=False),
    "begun": Mark(pgettext_lazy("a tactic", "Begun"), "…", is_solved=False),
}

STAGES = {
    1: (gettext_lazy("One step"), gettext_lazy("One build or one marker is enough.")),
    2: (gettext_lazy("Two markers"), gettext_lazy("Two ships together, or one ship twice.")),
    3: (gettext_lazy("Three markers"), gettext_lazy("One ship does it all.")),
}


class Tile(NamedTuple):
    number: int
    key: str  # of its mark
    mark: Mark | None


class Stage(NamedTuple):
    name: "StrOrPromise"
    about: "StrOrPromise"
    tiles: list[Tile]

    @property
    def solved(self) -> int:
        return sum(1 for tile in self.tiles if tile.mark and tile.mark.is_solved)


def stages(tactics: Sequence[Tactic], marks: Mapping[str, str]) -> list[Stage]:
    def tile(tactic: Tactic) -> Tile:
        key = marks.get(tactic.key, "")
        return Tile(tactic.number, key, MARKS.get(key))

    return [
        Stage(*STAGES[length], [tile(tactic) for tactic in group])
        for length, group in groupby(tactics, key=lambda tactic: len(tactic.solution))
    ]


class Change(NamedTuple):
    """A column whose strengths the turn has changed."""

    before: Column
    after: Column


class TacticPage:
    """All that a tactic's page shows. It holds the solver's views alone, and no record."""

    powers = tuple(words.POWERS.items())

    def __init__(
        self,
        tactic: Tactic,
        progress: TacticProgress,
        pointed: Sequence[str] = (),
        shown: int | None = None,
    ) -> None:
        """With `shown`, the table has that many steps of the solution, in place of the player's."""
        self.now = now = tactic.after(progress.steps if shown is None else tactic.solution[:shown])
        is_searching = shown is None and not now.is_over and now.lead <= 0
        is_explained = shown is not None or now.is_solved
        self.number = tactic.number
        self.shown = shown
        self.table = _table(now, pointed, is_still=shown is not None)
        self.changes = _changes(tactic.after(), now)
        self.hint = _hint(tactic, progress.steps, progress.hint) if is_searching else ""
        self.has_played = bool(progress.steps)
        self.mark = MARKS.get(progress.outcome)
        self.stage = STAGES[len(tactic.solution)][0]
        self.themes = [words.POWERS[power].name for power in tactic.powers] if is_explained else []
        self.solution = [] if shown is None else _solution_in_words(tactic)

    @property
    def is_all_shown(self) -> bool:
        return self.shown == len(self.solution)

    @property
    def is_solved(self) -> bool:
        return self.shown is None and self.now.is_solved

    @property
    def can_end_ahead(self) -> bool:
        return self.shown is None and not self.now.is_over and self.now.lead > 0

    @property
    def standing(self) -> str:
        ours, theirs = self.table.score
        if ours > theirs:
            text = _("You lead %(ours)s–%(theirs)s in columns.")
        elif ours == theirs:
            text = _("You are level, %(ours)s–%(theirs)s in columns.")
        else:
            text = _("You trail %(ours)s–%(theirs)s in columns.")
        return text % {"ours": ours, "theirs": theirs}


def _table(moment: Moment, pointed: Sequence[str] = (), is_still: bool = False) -> TablePage:
    names = display_names(("", ""), moment.view.seat)
    return TablePage(moment.view, names, moment.log, pointed, is_replay=is_still)


def _changes(start: Moment, now: Moment) -> list[Change]:
    def strengths(column: Column) -> tuple[int, int]:
        return column.near.strength, column.far.strength

    columns = zip(_table(start).columns, _table(now).columns, strict=True)
    changes = [Change(old, new) for old, new in columns if strengths(old) != strengths(new)]
    return sorted(changes, key=lambda change: change.after.letter)


def _solution_in_words(tactic: Tactic) -> list[str]:
    end = tactic.after(tactic.solution)
    turn = reversed(end.log[: len(tactic.solution)])
    return [log.sentence(played, end.view.table.cards) for played in turn]


def _hint(tactic: Tactic, steps: Sequence[str], hint: int) -> str:
    if hint == Hint.NONE:
        return ""
    if hint == Hint.IDEA:
        return f"{_columns_hint(tactic)} {_means_hint(tactic)}"
    step = tactic.next_step(steps)
    if step is None:
        return _("No way to the lead is left from here. Start again.")
    return f"{_columns_hint(tactic)} {_ship_hint(tactic.after(steps).view, step)}"


def _columns_hint(tactic: Tactic) -> str:
    ranks = "far", "level", "near"
    gained = [
        after.letter
        for before, after in _changes(tactic.after(), tactic.after(tactic.solution))
        if ranks.index(after.leader) > ranks.index(before.leader)
    ]
    text = ngettext("Look at column %(letters)s.", "Look at columns %(letters)s.", len(gained))
    return text % {"letters": _joined(gained)}


def _means_hint(tactic: Tactic) -> str:
    if tactic.powers:
        names = [str(words.POWERS[power].name) for power in tactic.powers]
        return _("Try using %(powers)s.") % {"powers": _joined(names)}
    if Step.parse(tactic.solution[0]).verb == "build":
        return _("The answer is in your hand.")
    return _("Moving is enough: you need no power.")


def _joined(names: Sequence[str]) -> str:
    return str(get_text_list(list(names), _("and")))


def _ship_hint(view: View, step: Step) -> str:
    table = view.table
    if step.verb == "build":
        return _("Build %(ship)s.") % {"ship": words.ship_name(table.cards[step.card])}
    card = table.fleets[table.mover][step.ship].card
    parts = {"ship": words.ship_name(card), "cell": step.ship}
    return _("Put a marker on %(ship)s, on %(cell)s.") % parts


def hinted_draft(tactic: Tactic, steps: Sequence[str]) -> str:
    """The ship or card of the next step, for the table to show as chosen."""
    step = tactic.next_step(steps)
    return path_of(step)[0] if step else ""
