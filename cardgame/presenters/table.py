"""The table as one viewer sees it, with their own side at the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ..engine import battle
from ..engine.pointing import Draft, card_name, cell_name
from ..engine.steps import Step
from ..engine.table import Ending, Seat
from ..engine.view import Played, View, table_after
from . import log
from .advice import marked
from .cards import Face, faces
from .choices import choices
from .controls import Control, Prompt, TurnMarkers, control, prompt, turn_markers
from .motion import motion, target_owner
from .names import display_names
from .outlook import Forecaster, Outlook, Strength, strength
from .trail import Grid, Trail, last_turn, trail
from .verdicts import verdict

BATTLES = set(Ending) - {Ending.STOPPED}
MAX_MOTIONS = 6  # two turns


class Square(NamedTuple):
    name: str
    cell: str
    whose: str
    face: Face | None
    is_exit: bool
    is_blocked: bool
    is_recent: bool  # the last turn's steps touched it
    control: Control | None
    is_beaten: bool  # in the battle, its side has lost this column
    is_marked: bool


class Held(NamedTuple):
    name: str
    face: Face
    control: Control | None
    paid: bool
    is_marked: bool


class Side(NamedTuple):
    name: str
    whose: str  # as a guest would be called
    is_viewer: bool
    is_mover: bool
    hand_size: int
    blanks: int
    clock: str
    seconds: str  # for a live clock, which the page counts down
    rows: list[tuple[Square, ...]]  # from the top of the screen
    place: str  # "near" or "far"
    trail: Trail


class Column(NamedTuple):
    letter: str
    is_exit: bool
    near: battle.Force
    far: battle.Force
    leader: str  # "near", "far" or "level"


class Strengths(NamedTuple):
    """A column's figures, as they are drawn between the fleets."""

    letter: str
    leader: str
    near: str  # whose each side is
    far: str
    ours: Strength
    theirs: Strength


def clock(seconds: float, is_live: bool) -> str:
    if is_live:
        return "{}:{:02}".format(*divmod(ceil(seconds), 60))
    if seconds < 3600:
        return _("%(minutes)s min") % {"minutes": int(seconds // 60)}
    return _("%(hours)s h") % {"hours": round(seconds / 3600)}


@dataclass
class TablePage:
    view: View
    names: tuple[str, str]
    played: Sequence[Played]  # newest first
    pointed: Sequence[str] = ()
    seconds: Sequence[float] = ()
    is_live: bool = False
    is_replay: bool = False
    is_frozen: bool = False  # nobody plays on, though the game is not over
    facing: Seat | None = None  # the side at the bottom, for a view that has no seat
    advised: Sequence[str] = ()  # steps that are drawn in place of the last turn's
    marks: Sequence[str] = ()  # squares that the coach points at, besides those of its advice

    @cached_property
    def draft(self) -> Draft:
        if self.is_replay or self.is_frozen:
            return Draft(self.view, {})
        return Draft.of(self.view, self.pointed)

    @cached_property
    def faces(self) -> dict[str, Face]:
        return faces(self.view.table.cards.values())

    @property
    def near_seat(self) -> Seat:
        seat = self.facing if self.view.seat is None else self.view.seat
        return seat or Seat.SOUTH

    @cached_property
    def near(self) -> Side:
        return self._side(self.near_seat)

    @cached_property
    def far(self) -> Side:
        return self._side(self.near_seat.other)

    @cached_property
    def columns(self) -> list[Column]:
        """From the left of the screen: north sees the table turned round."""
        near, table = self.near_seat, self.view.table
        leaders = {near: "near", near.other: "far", None: "level"}
        columns = [
            Column(
                fight.column,
                fight.column in table.rules.exits,
                fight.forces[near],
                fight.forces[near.other],
                leaders[fight.winner],
            )
            for fight in battle.skirmishes(table)
        ]
        return columns if near is Seat.SOUTH else columns[::-1]

    @property
    def strengths(self) -> list[Strengths]:
        whose = self.near.whose, self.far.whose
        return [
            Strengths(one.letter, one.leader, *whose, strength(one.near), strength(one.far))
            for one in self.columns
        ]

    @cached_property
    def score(self) -> tuple[int, int]:
        """The near side's skirmishes, then the far side's."""
        won = battle.score(self.view.table)
        return won[self.near_seat], won[self.near_seat.other]

    @property
    def rival(self) -> str:
        """The far side's name in the score, where a long one would be cut short."""
        return _("Opponent") if self.near.name == _("You") else self.far.name

    @cached_property
    def totals(self) -> tuple[int, int]:
        """The near side's strength over all columns, then the far side's."""
        totals = battle.totals(self.view.table)
        return totals[self.near_seat], totals[self.near_seat.other]

    @property
    def ranked_totals(self) -> list[int]:
        """The greater first, as in the verdict."""
        return sorted(self.totals, reverse=True)

    @property
    def is_up_to_tie_break(self) -> bool:
        return self.view.table.rules.tie_break and self.score[0] == self.score[1]

    @property
    def verdict(self) -> str:
        return verdict(self.view.table, self.names, self.view.seat)

    @cached_property
    def prompt(self) -> Prompt | None:
        return prompt(self.draft) if self.view.is_my_turn and not self.is_frozen else None

    @property
    def choices(self) -> dict[str, Any] | None:
        return choices(self.view, self.draft.paths) if self.draft.paths else None

    @property
    def last_steps(self) -> list[str]:
        """The aims that would end the turn."""
        aims = self.draft.paths.values()
        return [str(aim) for aim in aims if not table_after(self.view, aim).turn_markers]

    @property
    def outlook(self) -> Outlook | None:
        return self.draft.aim and Forecaster(self.view).outlook(self.draft.aim)

    @property
    def markers(self) -> TurnMarkers | None:
        return turn_markers(self.view.table, self.faces) if self.draft.paths else None

    @property
    def is_tense(self) -> bool:
        """Whether any draw may start the battle."""
        return not (self.view.safe_draws or self.view.table.ending)

    @property
    def is_battle_card_drawn(self) -> bool:
        return self.view.table.ending is Ending.CARD

    @cached_property
    def last_turn(self) -> list[Played]:
        """The one that stays on the board: on the viewer's own turn, their opponent's."""
        if self.view.table.ending and not (self.is_replay or self.is_frozen):
            return []
        return last_turn(self.played, skipping=self.view.seat if self.draft.paths else None)

    @property
    def motions(self) -> list[dict[str, Any]]:
        """Of the latest steps, oldest first."""
        lines = zip(self.played[:MAX_MOTIONS], self.log, strict=False)
        return [
            {
                **motion(played.step, played.report, played.seat, self.near_seat),
                "number": line.number,
                "text": f"{line.who} · {line.text}",
                "isLastTurn": played in self.last_turn,
            }
            for played, line in reversed(list(lines))
        ]

    @property
    def mover(self) -> str:
        return self.names[self.view.table.mover]

    @property
    def last_mover(self) -> str:
        return self.names[self.view.table.mover.other]

    @property
    def hand(self) -> list[Held]:
        payment = self.draft.aim.payment if self.draft.aim else ()
        return [
            Held(
                card_name(card),
                self.faces[card],
                control(self.draft, card_name(card)),
                card in payment,
                card_name(card) in self._marked,
            )
            for card in self.view.hand
        ]

    @cached_property
    def discard(self) -> tuple[Face, ...]:
        """From the top."""
        return tuple(self.faces[card] for card in reversed(self.view.table.discard))

    @property
    def cards_drawn(self) -> int:
        return len(self.view.table.cards) + 1 - self.view.pile

    @property
    def turns_to_stall(self) -> int | None:
        """How many more turns without a draw start the battle, once half have gone."""
        limit, quiet = self.view.table.rules.stall_turns, self.view.table.quiet_turns
        return limit - quiet + 1 if 2 * quiet > limit else None

    @cached_property
    def log(self) -> list[log.Line]:
        return log.lines(self.played, self.view.table.cards, self.names, self.near_seat)

    @cached_property
    def exits(self) -> tuple[bool, ...]:
        return tuple(column.is_exit for column in self.columns)

    @cached_property
    def _roles(self) -> tuple[str, str]:
        return display_names(("", ""), None if self.is_replay else self.view.seat)

    @cached_property
    def _recent(self) -> set[tuple[Seat, str]]:
        touched = set()
        for played in self.last_turn:
            seat = target_owner(played.step, played.seat)
            touched |= {(played.seat, played.step.ship), (seat, played.step.target)}
        return touched

    @cached_property
    def _marked(self) -> set[str]:
        return marked(self.advised).union(self.marks)

    def _side(self, seat: Seat) -> Side:
        table = self.view.table
        is_near = seat is self.near_seat
        rows = range(1, table.rules.rows + 1)[:: -1 if is_near else 1]
        return Side(
            name=self.names[seat],
            whose=self._roles[seat],
            is_viewer=seat is self.view.seat and not self.is_replay,
            is_mover=seat is table.to_move and not self.is_frozen,
            hand_size=self.view.hand_sizes[seat],
            blanks=table.blanks_left(seat),
            clock=clock(self.seconds[seat], self.is_live) if self.seconds else "",
            seconds=f"{self.seconds[seat]:.1f}" if self.seconds and self.is_live else "",
            rows=[
                tuple(self._square(seat, column, row) for column in self.columns) for row in rows
            ],
            place="near" if is_near else "far",
            trail=self._trail(seat, rows),
        )

    def _trail(self, owner: Seat, rows: Sequence[int]) -> Trail:
        letters = "".join(column.letter for column in self.columns)
        grid = Grid(owner, letters, "".join(map(str, rows)))
        if self.advised:
            return trail([Step.parse(text) for text in self.advised], self.near_seat, grid)
        seat = self.last_turn[0].seat if self.last_turn else owner
        return trail([played.step for played in self.last_turn], seat, grid)

    def _square(self, seat: Seat, column: Column, row: int) -> Square:
        table, cell = self.view.table, f"{column.letter}{row}"
        is_far = seat is not self.near_seat
        ship = table.fleets[seat].get(cell)
        face = ship and self.faces[ship.card.id]._replace(markers=ship.markers, upside_down=is_far)
        name = cell_name(cell, is_far)
        return Square(
            name=name,
            cell=cell,
            whose=self._roles[seat],
            face=face,
            is_exit=cell in table.rules.exit_cells,
            is_blocked=cell in table.blocked[seat],
            is_recent=(seat, cell) in self._recent,
            control=control(self.draft, name),
            is_beaten=table.ending in BATTLES and column.leader == ("near" if is_far else "far"),
            is_marked=name in self._marked,
        )
