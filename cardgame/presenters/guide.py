"""The strategy guide: each idea with its figures, and its position as far as it has been played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.ideas import Idea
from ..bots.coach.lines import Line
from ..bots.coach.review import Fault, Merit
from ..selectors.guide import Example, Guide
from .ideas import TITLES, practice_for
from .names import display_names
from .reasons import Reason
from .table import TablePage

TEXTS = {
    Idea.CARDS: gettext_noop(
        "A card in your hand adds no strength, so do not hoard. But cards also pay for the "
        "strong ships: take more when you have nothing worth building."
    ),
    Idea.EXITS: gettext_noop(
        "A ship that stays on an exit clogs it, since a build there would scrap that ship. "
        "Move it forward, and the next ship can join it in the same column."
    ),
    Idea.EDGES: gettext_noop(
        "Nobody can build in columns a and e. A ship there can be beaten only by one that is "
        "moved in, and you can see that one coming. Going there clears an exit too."
    ),
    Idea.LAUNCH: gettext_noop(
        "A build takes your whole turn, but a launch takes one marker. So one turn can clear an "
        "exit and fill it again, or bring out two ships."
    ),
    Idea.COLUMNS: gettext_noop(
        "A lead counts only when the battle comes. Before you take a column, look at what can "
        "move into it, and at the column that you leave behind."
    ),
    Idea.ENERGY: gettext_noop(
        "Markers stay on a ship, so each has only a few steps in it. Recharge the one that has "
        "work to do. A drain seldom matters: use it on a ship that is about to hurt you."
    ),
    Idea.PUSH: gettext_noop(
        "A push can turn two columns at once. It lasts if the ship has no energy or no light to "
        "come back with, or no time. Check your own ships’ lights for the same danger."
    ),
    Idea.BLOCK: gettext_noop(
        "A block costs a ship, so it is usually a mistake. It pays when it shuts the way into "
        "an edge column, and you can spare the ship, best of all one that clogs an exit."
    ),
    Idea.ENDING: gettext_noop(
        "In the last six cards, any draw may start the battle. When you are ahead, draw or scout "
        "to bring it on. When you are behind, do not: with five cards in hand, "
        "your turn opens with no draw."
    ),
}

HABITS = {
    Idea.CARDS: {
        "always_draw": gettext_noop("Draws whenever it can"),
        "never_draw": gettext_noop("Never takes an extra card"),
    },
    Idea.EXITS: {"never_forward": gettext_noop("Never moves straight forward off an exit")},
    Idea.EDGES: {"never_edges": gettext_noop("Never moves into an edge column")},
    Idea.LAUNCH: {"never_launch": gettext_noop("Never launches")},
    Idea.COLUMNS: {"always_lead": gettext_noop("Always takes the most columns at once")},
    Idea.ENERGY: {
        "never_recharge": gettext_noop("Never recharges"),
        "never_drain": gettext_noop("Never drains"),
    },
    Idea.PUSH: {"never_push": gettext_noop("Never pushes")},
    Idea.BLOCK: {
        "always_block": gettext_noop("Blocks whenever it can"),
        "never_block": gettext_noop("Never blocks"),
    },
    Idea.ENDING: {
        "always_hurry": gettext_noop("Always draws when the battle is near"),
        "never_hurry": gettext_noop("Never draws or scouts when the battle is near"),
    },
}


class Figure(NamedTuple):
    habit: str
    score: int  # of 100
    margin: int  # either way, for a 95% interval


class Chapter(NamedTuple):
    number: int
    idea: Idea
    title: str
    text: str
    figures: list[Figure]
    aside: str


def chapters(guide: Guide) -> list[Chapter]:
    return [
        Chapter(
            number,
            idea,
            _(TITLES[idea]),
            _(TEXTS[idea]),
            [_figure(_(text), *guide.habits[name]) for name, text in HABITS[idea].items()],
            _about_blocks(guide.blocks) if idea is Idea.BLOCK else "",
        )
        for number, idea in enumerate(Idea, 1)
    ]


def _figure(habit: str, score: float, low: float, high: float) -> Figure:
    return Figure(habit, round(100 * score), max(round(50 * (high - low)), 1))


def _about_blocks(blocks: dict[str, float]) -> str:
    text = _(
        "Of the %(count)s blocks that the bot chose, %(edge)s%% were in an edge column, "
        "%(spared)s%% cost it no column, and %(exit)s%% scrapped a ship on an exit."
    )
    return text % {
        "count": blocks["count"],
        "edge": round(100 * blocks["is_on_an_edge"]),
        "spared": round(100 * (1 - blocks["costs_a_column"])),
        "exit": round(100 * blocks["frees_an_exit"]),
    }


class Verdict(NamedTuple):
    title: str
    text: str
    is_good: bool  # whether it is time to go on


class Exercise:
    """An idea's position after some steps of the reader's turn, or after the coach's."""

    def __init__(self, example: Example, line: Line, pointed: Sequence[str] = ()) -> None:
        self._example, self._line = example, line
        self.steps = ",".join(str(one.step) for one in line.log)
        self.is_over = not line.view.is_my_turn
        self.practice = practice_for(example.fault.cause.kind)
        table = line.table.copy()
        if table.ending:  # the guide fights no battle
            table.ending, table.mover = None, example.view.table.mover.other
        names = display_names(("", ""), line.view.seat)
        self.table = TablePage(replace(line.view, table=table), names, line.log[::-1], pointed)

    def answer(self) -> Verdict:
        reason = Reason(*self._example)
        scene = reason.better_scene(reason.remedy)
        return Verdict(_("The coach’s turn"), f"{scene.steps} {scene.remark}", is_good=True)

    def verdict(self, found: Fault | Merit | None) -> Verdict:
        if isinstance(found, Fault):
            played = [one.step for one in self._line.log]
            why = Reason(self._example.view, played, found).why
            return Verdict(_("There is a better turn"), why, is_good=False)
        if found is None:
            text = _("It needed the card that you scouted. Find a turn that works with any card.")
            return Verdict(_("That was luck"), text, is_good=False)
        return Verdict(_("Well played"), _("The coach finds no clearly better turn."), is_good=True)
