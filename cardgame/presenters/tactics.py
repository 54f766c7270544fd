"""A tactic's page, and the list of them all."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from .. import words
from ..bots.coach.ideas import Idea
from ..engine import battle
from ..engine.cards import Power
from ..engine.pointing import path_of
from ..engine.steps import Step
from ..engine.tactics import BLIND
from ..engine.view import Played, View
from ..models import TacticProgress
from ..tactics.tactic import Hint, Kind, Moment, Tactic
from . import log, tactic_words
from .ideas import practice_of
from .names import display_names
from .table import Column, TablePage
from .tactic_words import KINDS, KindWords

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
    name: "StrOrPromise"  # empty where its kind has only the one
    about: "StrOrPromise"
    tiles: list[Tile]


class Course(NamedTuple):
    """The tactics of one kind."""

    kind: Kind
    words: KindWords
    stages: list[Stage]

    @property
    def total(self) -> int:
        return sum(len(stage.tiles) for stage in self.stages)

    @property
    def solved(self) -> int:
        marks = (tile.mark for stage in self.stages for tile in stage.tiles)
        return sum(1 for mark in marks if mark and mark.is_solved)


def courses(tactics: Sequence[Tactic], marks: Mapping[str, str]) -> list[Course]:
    def tile(tactic: Tactic) -> Tile:
        key = marks.get(tactic.key, "")
        return Tile(tactic.number, key, MARKS.get(key))

    def stages(group: Iterable[Tactic]) -> list[Stage]:
        return [Stage(*stage, list(map(tile, some))) for stage, some in groupby(group, _stage)]

    kinds = groupby(tactics, key=lambda tactic: tactic.kind)
    return [Course(kind, KINDS[kind], stages(group)) for kind, group in kinds]


def _stage(tactic: Tactic) -> tuple["StrOrPromise", "StrOrPromise"]:
    """In the other kinds, the length of the answer would give too much away."""
    return STAGES[len(tactic.solution)] if tactic.kind is Kind.LEAD else ("", "")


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
        idea: Idea | None = None,
    ) -> None:
        """With `shown`, the table has that many steps of the solution, in place of the player's."""
        self.now = now = tactic.after(progress.steps if shown is None else tactic.solution[:shown])
        is_open = shown is None and not now.is_over
        is_judged = shown is None and now.is_over
        is_explained = shown is not None or now.is_solved
        self.number = tactic.number
        self.shown = shown
        self.words = KINDS[tactic.kind]
        self.idea = idea if idea in tactic.ideas else None
        self.practice = practice_of(self.idea) if self.idea else None
        self.table = _table(now, pointed, is_still=shown is not None)
        self.changes = _changes(tactic.after(), now)
        self.is_reply_to_come = is_open and not tactic.is_for_the_lead(now)
        self.is_second_turn = is_open and now.verdict is not None
        self.can_end_ahead = is_open and tactic.is_for_the_lead(now) and _is_ahead_midway(now)
        is_searching = is_open and not self.can_end_ahead
        self.hint = _hint(tactic, progress.steps, progress.hint) if is_searching else ""
        self.result = tactic_words.result(tactic, now) if is_judged else ""
        self.reason = tactic_words.reason(tactic, now) if is_judged else ""
        self.reply = _in_words(now.reply, now.view) if now.log[0] in now.reply else ""
        self.has_played = bool(progress.steps)
        self.mark = MARKS.get(progress.outcome)
        self.stage = _stage(tactic)[0] or self.words.name
        self.themes = [words.POWERS[power].name for power in tactic.powers] if is_explained else []
        self.solution = [] if shown is None else _solution_in_words(tactic)
        if self.is_all_shown:
            self.reason = tactic_words.reason(tactic, tactic.solved)

    @property
    def is_all_shown(self) -> bool:
        return self.shown == len(self.solution)

    @property
    def is_solved(self) -> bool:
        return self.shown is None and self.now.is_solved

    @property
    def standing(self) -> str:
        ours, theirs = self.table.score
        if ours > theirs:
            text = _("You lead %(ours)s–%(theirs)s in columns.")
        elif ours < theirs:
            text = _("You trail %(ours)s–%(theirs)s in columns.")
        elif battle.is_tie_broken(self.now.view.table):
            ours, theirs = self.table.totals
            text = _("You trail on the tie-break, %(ours)s to %(theirs)s.")
            if ours > theirs:
                text = _("You lead on the tie-break, %(ours)s to %(theirs)s.")
        else:
            text = _("You are level, %(ours)s–%(theirs)s in columns.")
        return text % {"ours": ours, "theirs": theirs}


def _is_ahead_midway(moment: Moment) -> bool:
    return moment.is_ahead and bool(moment.view.table.turn_markers)


def _table(moment: Moment, pointed: Sequence[str] = (), is_still: bool = False) -> TablePage:
    names = display_names(("", ""), moment.view.seat)
    return TablePage(
        moment.view, names, moment.log, pointed, is_replay=is_still, is_frozen=moment.is_over
    )


def _changes(start: Moment, now: Moment) -> list[Change]:
    def strengths(column: Column) -> tuple[int, int]:
        return column.near.strength, column.far.strength

    columns = zip(_table(start).columns, _table(now).columns, strict=True)
    changes = [Change(old, new) for old, new in columns if strengths(old) != strengths(new)]
    return sorted(changes, key=lambda change: change.after.letter)


def _in_words(turn: Iterable[Played], view: View) -> str:
    return " ".join(log.sentence(one, view.table.cards) for one in turn if one.step.verb != "end")


class Line(NamedTuple):
    """A step of the solution."""

    text: str
    reply: str  # the opponent's, where it follows


def _solution_in_words(tactic: Tactic) -> list[Line]:
    end = tactic.after(tactic.solution)
    own = [one for one in end.log if one.seat is end.view.seat][::-1]
    return [
        Line(
            log.sentence(played, end.view.table.cards),
            _in_words(end.reply, end.view) if count == len(tactic.first_turn) else "",
        )
        for count, played in enumerate(own, 1)
    ]


def _hint(tactic: Tactic, steps: Sequence[str], hint: int) -> str:
    if hint == Hint.NONE:
        return ""
    now = tactic.after(steps)
    idea = _tempo_hint(tactic) if tactic.kind is Kind.ENDING else _columns_hint(tactic)
    if hint == Hint.IDEA:
        turn = tactic.first_turn
        if now.verdict:
            turn = tuple(map(Step.parse, tactic.solution[len(turn) :]))
        return f"{idea} {_means_hint(turn)}".strip()
    step = tactic.next_step(steps)
    if step is not None:
        return f"{idea} {_ship_hint(now.view, step)}"
    if tactic.is_for_the_lead(now):
        return _("No way to the lead is left from here. Start again.")
    return _("The answer is out of reach from here. Start again.")


def _columns_hint(tactic: Tactic) -> str:
    ranks = "far", "level", "near"
    start = tactic.after()
    changes = _changes(start, start._replace(view=tactic.goal))
    gained = [
        after.letter
        for before, after in changes
        if ranks.index(after.leader) > ranks.index(before.leader)
    ]
    letters = gained or [change.after.letter for change in changes]  # it wins the tie-break
    text = ngettext("Look at column %(letters)s.", "Look at columns %(letters)s.", len(letters))
    return text % {"letters": _joined(letters)}


def _tempo_hint(tactic: Tactic) -> str:
    if any(step.verb in BLIND for step in tactic.first_turn):
        return _("Hurry the battle, before they can answer.")
    return _("Keep five cards: then you draw none, and have one more turn.")


def _means_hint(turn: Sequence[Step]) -> str:
    verbs = dict.fromkeys(step.verb for step in turn)
    if names := [str(words.POWERS[Power(verb)].name) for verb in verbs if verb in tuple(Power)]:
        return _("Try using %(powers)s.") % {"powers": _joined(names)}
    if "build" in verbs:
        return _("The answer is in your hand.")
    if "draw" in verbs:
        return _("No ship needs to act.")
    return _("Moving is enough: you need no power.")


def _joined(names: Sequence[str]) -> str:
    return str(get_text_list(list(names), _("and")))


def _ship_hint(view: View, step: Step) -> str:
    table = view.table
    if step.verb in ("draw", "end"):
        return _("Draw an extra card.") if step.verb == "draw" else _("End the turn.")
    if step.verb == "build":
        return _("Build %(ship)s.") % {"ship": words.ship_name(table.cards[step.card])}
    card = table.fleets[table.mover][step.ship].card
    parts = {"ship": words.ship_name(card), "cell": step.ship}
    return _("Put a marker on %(ship)s, on %(cell)s.") % parts


def hinted_draft(tactic: Tactic, steps: Sequence[str]) -> str:
    """The ship or card of the next step, for the table to show as chosen."""
    step = tactic.next_step(steps)
    return path_of(step)[0] if step and (step.ship or step.card) else ""
