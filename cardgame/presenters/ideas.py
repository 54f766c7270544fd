"""The strategy guide's ideas in words, and the tactics that practise each kind of mistake."""

from typing import NamedTuple

from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.causes import Kind
from ..bots.coach.ideas import IDEA_OF, Idea

NEXT_TACTIC = reverse_lazy("cardgame:next_tactic")

TACTIC_KINDS = {
    "hold": (
        Kind.PUSHED,
        Kind.DRAINED,
        Kind.OVERTAKEN,
        Kind.OUTBUILT,
        Kind.GAVE_UP,
        Kind.MISSED_DRAIN,
    ),
    "lead": (Kind.BEHIND, Kind.MISSED_COLUMN, Kind.SPENT, Kind.UNBUILT, Kind.WEAKER_SHIP),
    "setup": (Kind.SHORT_OF_CARDS, Kind.PAID, Kind.MISSED_SALVAGE),
}
"""Where only one kind of an idea's tactics asks for what the turn missed."""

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


def practice_of(idea: Idea) -> Practice:
    guide = reverse("cardgame:guide")
    return Practice(_(TITLES[idea]), f"{guide}#{idea}", f"{NEXT_TACTIC}?idea={idea}")


def practice_for(kind: Kind) -> Practice:
    if kind not in IDEA_OF:
        return Practice("", reverse("cardgame:guide"), str(NEXT_TACTIC))
    practice = practice_of(IDEA_OF[kind])
    for name, kinds in TACTIC_KINDS.items():
        if kind in kinds:
            return practice._replace(tactic_url=f"{practice.tactic_url}&kind={name}")
    return practice
