"""Why the coach faults a turn: in the game's words, and as scenes to play on the board.

All of it comes from the mover's view, so it can name no card that they had not seen.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..bots.coach.causes import PARRIES, REPLIES, Kind
from ..bots.coach.lines import Line, answered, cell_of, closed, columns, worsened
from ..bots.coach.review import Fault
from ..engine.powers import target_seat
from ..engine.steps import Step
from ..engine.table import Table
from ..engine.view import Played, View
from ..words import ship_name
from .log import sentence

WRONG = {
    Kind.PUSHED: gettext_noop(
        "This let the reply push %(ship)s out of column %(column)s, "
        "which goes from %(left)s to %(replied)s."
    ),
    Kind.DRAINED: gettext_noop("This let the reply drain %(ship)s of energy that it needs."),
    Kind.BLOCKED: gettext_noop(
        "This let the reply block a cell that the fleet needs, in column %(column)s."
    ),
    Kind.OVERTAKEN: gettext_noop(
        "This let the reply bring %(ship)s into column %(column)s, "
        "which goes from %(left)s to %(replied)s."
    ),
    Kind.OUTBUILT: gettext_noop(
        "This left column %(column)s at %(left)s, and open to a build on the facing exit."
    ),
    Kind.RISKED: gettext_noop("This drew a card while behind, which brought the battle nearer."),
    Kind.UNHURRIED: gettext_noop(
        "This would win a battle now, but drew too little to bring it on. "
        "So the facing fleet had time to catch up."
    ),
    Kind.UNDER_FIVE: gettext_noop(
        "This left the hand short of full while behind. "
        "So the next turn must open with a draw, which may start the battle."
    ),
    Kind.BEHIND: gettext_noop("The battle was near, and this turn did not take the lead."),
    Kind.MISSED_PUSH: gettext_noop("This missed a push on %(ship)s, in column %(column)s."),
    Kind.MISSED_DRAIN: gettext_noop(
        "This left %(ship)s, of the facing fleet, with energy that a drain could have taken."
    ),
    Kind.MISSED_BLOCK: gettext_noop(
        "This missed a block in column %(column)s, which was worth the ship that it costs."
    ),
    Kind.MISSED_SALVAGE: gettext_noop(
        "This left %(ship)s on the discard pile, when a salvage could have taken it."
    ),
    Kind.SCRAPPED: gettext_noop(
        "This scrapped %(ship)s, so the fleet lost its firepower for good."
    ),
    Kind.CLOGGED: gettext_noop(
        "This left %(ship)s on the exit of column %(column)s. "
        "No ship can be built there without scrapping it."
    ),
    Kind.SPENT: gettext_noop("This left %(ship)s less energy for its later moves and its power."),
    Kind.PAID: gettext_noop("This paid with %(ship)s, which was worth keeping."),
    Kind.SHORT_OF_CARDS: gettext_noop(
        "This left a hand of %(held)s to build and pay with, when it could have been %(more)s."
    ),
    Kind.GAVE_UP: gettext_noop(
        "This took %(ship)s out of column %(column)s, and left that at %(left)s."
    ),
    Kind.MISSED_EDGE: gettext_noop(
        "This left column %(column)s at %(left)s, when %(ship)s could have gone there."
    ),
    Kind.MISSED_COLUMN: gettext_noop(
        "This left column %(column)s at %(left)s, when %(ship)s could have gone there."
    ),
    Kind.WEAKER_SHIP: gettext_noop("This built a weaker ship, when %(ship)s could be paid for."),
    Kind.MISSED_LAUNCH: gettext_noop(
        "This did not build %(ship)s, which a launch could have brought out for one marker."
    ),
    Kind.UNBUILT: gettext_noop(
        "This built nothing, when %(ship)s could be paid for and an exit was clear."
    ),
    Kind.NO_LAUNCHER: gettext_noop(
        "This left the fleet with no ship that can launch, when %(ship)s could be built."
    ),
    Kind.SLOW_BUILD: gettext_noop(
        "This spent the whole turn on a build, when %(ship)s could have launched for one marker."
    ),
    Kind.POSITION: gettext_noop(
        "No single cause explains it: it is a matter of position. Compare the two turns."
    ),
}
"""What the played turn did."""

RIGHT = {
    Kind.OUTBUILT: gettext_noop("It makes column %(column)s %(instead)s, which is harder to beat."),
    Kind.RISKED: gettext_noop("It takes fewer cards from the pile, which leaves time to catch up."),
    Kind.UNHURRIED: gettext_noop("It takes more cards from the pile, so the battle comes sooner."),
    Kind.UNDER_FIVE: gettext_noop("It leaves a full hand, so the next turn opens with no draw."),
    Kind.BEHIND: gettext_noop("It wins if the battle comes now."),
    Kind.MISSED_DRAIN: gettext_noop("Each drain costs %(ship)s a move or a use of its power."),
    Kind.MISSED_BLOCK: gettext_noop("No ship can ever enter that cell, or pass through it."),
    Kind.MISSED_SALVAGE: gettext_noop("For one marker, it gains a card to build or to pay with."),
    Kind.NO_LAUNCHER: gettext_noop("With %(ship)s, each later build can take just one marker."),
    Kind.SCRAPPED: gettext_noop("It keeps %(ship)s in the fleet."),
    Kind.CLOGGED: gettext_noop("It clears that exit for the next ship."),
    Kind.SPENT: gettext_noop("It leaves %(ship)s more energy."),
    Kind.PAID: gettext_noop("It keeps %(ship)s in the hand."),
    Kind.SHORT_OF_CARDS: gettext_noop("More cards give more ships to choose from."),
    Kind.MISSED_EDGE: gettext_noop(
        "No ship can be built in column %(column)s, so it is sheltered."
    ),
    Kind.WEAKER_SHIP: gettext_noop("It builds %(ship)s, which has more firepower."),
    Kind.MISSED_LAUNCH: gettext_noop("A launch takes one marker, so there is room for %(ship)s."),
    Kind.SLOW_BUILD: gettext_noop("It adds a ship too, and has a marker left for something else."),
    Kind.UNBUILT: gettext_noop("A ship counts only once it is on the table."),
}
"""What the better turn does about it. For the other kinds, the board and the columns say it."""

IN_THE_COLUMN = (
    *(Kind.GAVE_UP, Kind.MISSED_EDGE, Kind.MISSED_COLUMN),
    *(Kind.SCRAPPED, Kind.WEAKER_SHIP, Kind.MISSED_LAUNCH, Kind.UNBUILT),
)
"""The causes that a reply bears out, if it takes their column."""

SCENES = {
    "played": (gettext_noop("As played"), gettext_noop("The turn")),
    "reply": (gettext_noop("Reply"), gettext_noop("The reply")),
    "better": (gettext_noop("Better"), gettext_noop("The better turn")),
    "foiled": (gettext_noop("Same reply"), gettext_noop("The reply again")),
}
"""Each with the words of its tab, and of the button that leads to it."""


class Scene(NamedTuple):
    name: str  # in the address
    line: Line
    steps: str  # its last turn, in words
    remark: str

    @property
    def tab(self) -> str:
        return _(SCENES[self.name][0])

    @property
    def label(self) -> str:
        return _(SCENES[self.name][1])


class Reason:
    def __init__(self, view: View, played: Sequence[Step], fault: Fault) -> None:
        self._view, self._turn, self._fault = view, played, fault
        self._seat = view.table.mover
        self.kind = fault.cause.kind

    @cached_property
    def _played(self) -> Line:
        return Line.of(self._view, closed(self._view, self._turn))

    @cached_property
    def _replied(self) -> Line:
        return Line.of(self._view, [*closed(self._view, self._turn), *self._fault.reply])

    @cached_property
    def _better(self) -> Line:
        return Line.of(self._view, self._fault.better)

    @cached_property
    def why(self) -> str:
        return _(WRONG[self.kind]) % self._parts

    @property
    def cause_scene(self) -> str:
        """The name of the scene in which the cause is seen."""
        return "reply" if self.kind in REPLIES else "played"

    @cached_property
    def scenes(self) -> list[Scene]:
        played = Scene("played", self._played, self._said(self._played.log), self.why)
        better = self.better_scene(self.remedy)
        if not self._fault.reply:
            return [played, better]
        reply = self._replied.log[len(self._played.log) :]
        shown = Scene("reply", self._replied, self._said(reply), self._harm)
        parried = answered(self._view, self._fault.better, reply)
        saved = self._instead(self._replied.table, parried.table)
        if not (tried := parried.log[len(self._better.log) :]):
            failure = _("That reply is then not possible.")
            remark = " ".join((better.remark, failure, self._obstacle(reply)))
            return [played, shown, better._replace(remark=remark.strip())]
        if _markers(tried) < _markers(reply):
            failure = _("Only part of that reply is now possible.")
            failure = f"{failure} {self._obstacle(reply)}".strip()
        else:
            failure = _("The same reply now does less harm.")
        again = Scene("foiled", parried, self._said(tried), failure + saved)
        return [played, shown, better, again]

    @property
    def _harm(self) -> str:
        """What the reply does. Unless the cause is about that, it comes on top of the cause."""
        if self.kind in REPLIES:
            return self.why
        played, replied = self._played.table, self._replied.table
        lost = worsened(played, replied, self._seat)
        text = _("Column %(column)s goes from %(then)s to %(now)s.")
        changes = self._of_each(lost, text, played, replied)
        bears_it_out = self.kind in IN_THE_COLUMN and self._fault.cause.column in lost
        if bears_it_out or self.kind in (*PARRIES, Kind.POSITION):
            return changes.strip()
        return _("This is not the main cause, but the turn allowed it too.") + changes

    def _obstacle(self, reply: Sequence[Played]) -> str:
        """What stops the reply's first step that fails, after the better turn."""
        line = self._better
        for count, one in enumerate(reply, 1):
            further = answered(self._view, self._fault.better, reply[:count])
            if len(further.log) == len(line.log):
                return _obstacle(line.table, one)
            line = further
        return ""

    def better_scene(self, remark: str) -> Scene:
        line = self._better
        return Scene("better", line, self._said(line.log), remark)

    @property
    def remedy(self) -> str:
        said = _(RIGHT[self.kind]) % self._parts if self.kind in RIGHT else ""
        if self.kind is Kind.MISSED_PUSH:
            table, card = self._better.table, self._fault.cause.card
            if cell_of(table, self._seat.other, card) in table.rules.exit_cells:
                said = _("%(ship)s ends on an exit, in the way of their builds.") % self._parts
        elif self.kind is Kind.SHORT_OF_CARDS and self._fault.cause.card:
            said = _("It leaves enough cards to pay for %(ship)s in the next turn.") % self._parts
        played, better = self._played.table, self._better.table
        return (said + self._instead(played, better) + self._given_up(played, better)).strip()

    @cached_property
    def _parts(self) -> dict[str, str]:
        _kind, column, card = self._fault.cause
        lines = {"left": self._played, "replied": self._replied, "instead": self._better}
        figures = {name: self._figures(line.table, column) for name, line in lines.items()}
        ship = card and ship_name(self._view.table.cards[card])
        hands = {"held": str(self._played.hand_size), "more": str(self._better.hand_size)}
        return {"column": column, "ship": ship, **figures, **hands}

    def _figures(self, table: Table, column: str) -> str:
        """The mover's strength, then the other's."""
        return column and "{}–{}".format(*columns(table, self._seat)[column])

    def _instead(self, worse: Table, better: Table) -> str:
        text = _("Column %(column)s stands at %(now)s, not %(then)s.")
        return self._of_each(worsened(better, worse, self._seat), text, worse, better)

    def _given_up(self, worse: Table, better: Table) -> str:
        text = _("The price is column %(column)s, at %(now)s in place of %(then)s.")
        return self._of_each(worsened(worse, better, self._seat), text, worse, better)

    def _of_each(self, letters: Sequence[str], text: str, then: Table, now: Table) -> str:
        """A sentence for each of these columns, with a space before it."""
        return "".join(" " + text % self._change(one, then, now) for one in letters)

    def _change(self, column: str, then: Table, now: Table) -> dict[str, str]:
        figures = {"then": self._figures(then, column), "now": self._figures(now, column)}
        return {"column": column, **figures}

    def _said(self, log: Sequence[Played]) -> str:
        return in_words(log, self._view.table)


def _markers(turn: Sequence[Played]) -> int:
    return sum(one.step.verb != "end" for one in turn)


def _obstacle(table: Table, played: Played) -> str:
    seat, step, report = played.seat, played.step, played.report
    if not report.actor:
        return ""
    aimed_at = target_seat(table, step)
    places = (report.actor, seat, step.ship), (report.subject, aimed_at, step.source or step.target)
    for card, owner, cell in places:
        if card and cell_of(table, owner, card) != cell:
            parts = {"ship": ship_name(table.cards[card]), "cell": cell}
            return _("%(ship)s is not on %(cell)s.") % parts
    if not table.fleets[seat][step.ship].has_room:
        return _("%(ship)s has no energy left.") % {"ship": ship_name(table.cards[report.actor])}
    if step.verb in ("move", "tow", "push", "block") and not table.is_free(aimed_at, step.target):
        return _("The cell %(cell)s is not free.") % {"cell": step.target}
    return ""


def in_words(log: Sequence[Played], table: Table) -> str:
    return " ".join(sentence(one, table.cards) for one in log if one.step.verb != "end")
