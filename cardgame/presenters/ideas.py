"""The strategy guide's ideas in words, and the tactics that practise each kind of mistake."""

from typing import NamedTuple

from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.causes import Kind
from ..bots.coach.ideas import IDEA_OF, Idea
from ..engine.cards import Power

NEXT_TACTIC = reverse_lazy("cardgame:next_tactic")

TACTICS = {
    "hold": (Kind.PUSHED, Kind.DRAINED, Kind.BLOCKED, Kind.OVERTAKEN, Kind.OUTBUILT, Kind.GAVE_UP),
    "ending": (Kind.RISKED, Kind.UNHURRIED, Kind.UNDER_FIVE),
    "lead": (
        *(Kind.BEHIND, Kind.MISSED_PUSH, Kind.MISSED_EDGE, Kind.MISSED_COLUMN),
        *(Kind.MISSED_LAUNCH, Kind.WEAKER_SHIP, Kind.UNBUILT),
    ),
    "setup": (
        *(Kind.MISSED_DRAIN, Kind.MISSED_BLOCK, Kind.SCRAPPED, Kind.CLOGGED, Kind.SPENT),
        *(Kind.PAID, Kind.SHORT_OF_CARDS),
    ),
}

POWERS = {
    Kind.MISSED_LAUNCH: Power.LAUNCH,
    Kind.MISSED_PUSH: Power.PUSH,
    Kind.MISSED_DRAIN: Power.DRAIN,
    Kind.MISSED_BLOCK: Power.BLOCK,
}
"""A power that was left unused is practised in a tactic that needs it."""

TITLES = {
    Idea.CARDS: gettext_noop("Turn cards into ships"),
    Idea.EXITS: gettext_noop("Keep your exits clear"),
    Idea.EDGES: gettext_noop("Shelter on the edges"),
    Idea.LAUNCH: gettext_noop("Launch to do two things at once"),
    Idea.COLUMNS: gettext_noop("Take columns that you can keep"),
    Idea.ENERGY: gettext_noop("Count the energy"),
    Idea.PUSH: gettext_noop("Push where it lasts"),
    Idea.BLOCK: gettext_noop("Block seldom, and on an edge"),
    Idea.ENDING: gettext_noop("Hurry the battle only when ahead"),
}


class Practice(NamedTuple):
    """Where to go on from a mistake."""

    title: str  # of its idea, if it has one
    guide_url: str
    tactic_url: str


def practice_for(kind: Kind) -> Practice:
    guide, idea = reverse("cardgame:guide"), IDEA_OF.get(kind)
    if idea is None:
        return Practice("", guide, str(NEXT_TACTIC))
    tactic = next(name for name, kinds in TACTICS.items() if kind in kinds)
    power = f"&power={POWERS[kind]}" if kind in POWERS else ""
    return Practice(_(TITLES[idea]), f"{guide}#{idea}", f"{NEXT_TACTIC}?kind={tactic}{power}")
