"""Why the review faults a turn, in the game's words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.reasons import Kind, Reason
from ..engine.cards import Card
from ..words import ship_name

SENTENCES = {
    Kind.GAVE_UP: gettext_noop(
        "This gave up column %(column)s, %(played)s. The better turn leaves it at %(better)s."
    ),
    Kind.MISSED: gettext_noop(
        "This left column %(column)s at %(played)s. The better turn makes it %(better)s."
    ),
    Kind.RISKED: gettext_noop(
        "This drew a card, and so risked the battle while behind in columns, %(played)s."
    ),
    Kind.REPLY: gettext_noop(
        "This let the reply bring column %(column)s to %(played)s. "
        "The better turn would have held it, at %(better)s."
    ),
    Kind.TOTAL: gettext_noop(
        "The columns are level, so total strength decides. "
        "The better turn makes it %(better)s, not %(played)s."
    ),
    Kind.SCRAPPED: gettext_noop("This scrapped %(card)s, which the better turn keeps."),
    Kind.WEAKER: gettext_noop(
        "The better turn is stronger in column %(column)s: %(better)s, not %(played)s."
    ),
    Kind.CARDS: gettext_noop(
        "The better turn leaves more cards to build and pay with: %(better)s, not %(played)s."
    ),
    Kind.EXITS: gettext_noop(
        "The better turn leaves more exits clear to build on: %(better)s, not %(played)s."
    ),
    Kind.MARKERS: gettext_noop(
        "The better turn leaves the fleet more energy: %(better)s, not %(played)s."
    ),
    Kind.PLACING: gettext_noop(
        "The better turn gains no column at once, but places the ships better for later."
    ),
}


def sentence(reason: Reason, cards: Mapping[str, Card]) -> str:
    said = _(SENTENCES[reason.kind]) % {
        "column": reason.column,
        "played": _figures(reason.played),
        "better": _figures(reason.better),
        "card": reason.card and ship_name(cards[reason.card]),
    }
    if not reason.can_wait:
        return said
    aside = _("Column %(column)s can wait, as the battle card cannot turn up yet.")
    return f"{said} {aside % {'column': reason.can_wait}}"


def _figures(figures: tuple[int, ...]) -> str:
    if len(figures) == 2:
        return _("%(ours)s to %(theirs)s") % {"ours": figures[0], "theirs": figures[1]}
    return "".join(map(str, figures))
