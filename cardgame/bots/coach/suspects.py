"""The faults of its own that could make one turn worse than another, each with its trial."""

from collections.abc import Iterator, Sequence

from ...engine import battle
from ...engine.cards import BATTLE_DEPTH, Power
from ...engine.steps import Step
from ...engine.table import Seat, Table
from ...engine.view import View
from ..planning import worth
from .causes import PARRIES, Ban, Cause, Kind, Trial
from .lines import Line, cell_of, columns, worsened

Suspect = tuple[Cause, Trial]

MARKED = "move", *Power
"""The steps that take a marker."""


class Suspects:
    def __init__(self, view: View, played: Sequence[Step], better: Sequence[Step]) -> None:
        self.view, self.seat = view, view.table.mover
        self.played, self.better = Line.of(view, played), Line.of(view, better)

    def groups(self) -> Iterator[list[Suspect]]:
        """The most telling first. Those of one group are rivals."""
        yield list(self._endings())
        yield list(self._missed_powers())
        yield [*self._columns(), *self._scrapped(), *self._other_ship()]
        yield list(self._builds_in_reply())
        yield [*self._clogged(), *self._spent(), *self._cards()]
        yield [*self._unbuilt(), *self._slow_build()]

    def parries(self) -> list[Suspect]:
        return [one for one in self._missed_powers() if one[0].kind in PARRIES]

    def _builds_in_reply(self) -> Iterator[Suspect]:
        """Their hand is hidden, so this is about any ship that they might hold."""
        left, instead = (columns(line.table, self.seat) for line in (self.played, self.better))
        for column in self.view.table.rules.exits:
            (ours, theirs), (more, facing) = left[column], instead[column]
            if 0 <= ours - theirs < more - facing:
                ban = Ban(("build", "launch"), column=column)
                yield Cause(Kind.OUTBUILT, column), Trial(bans=(ban,))

    @property
    def _is_battle_near(self) -> bool:
        return min(self.played.view.pile, self.better.view.pile) <= BATTLE_DEPTH

    def _endings(self) -> Iterator[Suspect]:
        played, better = self.played, self.better
        if not self._is_battle_near:
            return
        left, instead = (self._result_now(line.table) for line in (played, better))
        limit, trial = self.view.table.rules.hand_limit, Trial(has_respite=True)
        if played.draws > better.draws and left < 0:
            yield Cause(Kind.RISKED), trial
        elif instead > 0 >= left:
            yield Cause(Kind.BEHIND), trial
        elif instead > 0 and better.draws > played.draws:
            yield Cause(Kind.UNHURRIED), trial
            yield Cause(Kind.UNHURRIED), Trial(draws=better.draws - played.draws)
        elif played.hand_size < limit <= better.hand_size and left < 0:
            yield Cause(Kind.UNDER_FIVE), trial

    def _result_now(self, table: Table) -> int:
        return {self.seat: 1, None: 0}.get(battle.leader(table), -1)

    def _missed_powers(self) -> Iterator[Suspect]:
        """Each is undone after the better turn, which has still paid its marker."""
        enemy, start = self.seat.other, self.view.table
        done = {(one.step.verb, one.report.subject) for one in self.played.log}
        uses = {(one.step.verb, one.report.subject): one.step for one in self.better.log[::-1]}
        for (verb, card), step in uses.items():
            if (verb, card) in done:
                continue
            table = self.better.table.copy()
            if verb == "push" and table.is_free(enemy, step.source):
                table.move(enemy, cell_of(table, enemy, card), step.source)
                yield Cause(Kind.MISSED_PUSH, step.source[0], card), Trial(better=table)
            elif verb == "drain":
                before = start.fleets[enemy][cell_of(start, enemy, card)]
                table.fleets[enemy][cell_of(table, enemy, card)] = before
                yield Cause(Kind.MISSED_DRAIN, step.target[0], card), Trial(better=table)
            elif verb == "block":
                table.blocked[enemy].remove(step.target)
                yield Cause(Kind.MISSED_BLOCK, step.target[0]), Trial(better=table)

    def _columns(self) -> Iterator[Suspect]:
        """The ship that makes the difference to a column is put somewhere else."""
        seat, start = self.seat, self.view.table
        played, better = self.played.table, self.better.table
        for column in worsened(better, played, seat):
            for card in sorted(_cards_in(better, seat, column) - _cards_in(played, seat, column)):
                origin = cell_of(start, seat, card)
                if origin[:1] == column:
                    if column in worsened(start, played, seat) and (
                        table := _moved(played, seat, card, column)
                    ):
                        yield Cause(Kind.GAVE_UP, column, card), Trial(played=table)
                    continue
                is_edge = column not in start.rules.exits
                kind = Kind.MISSED_EDGE if is_edge else Kind.MISSED_COLUMN
                elsewhere = (
                    cell_of(played, seat, card)[:1] or origin[:1] or self._other_exit(column)
                )
                if table := _moved(better, seat, card, elsewhere):
                    yield Cause(kind, column, card), Trial(better=table)

    def _other_exit(self, column: str) -> str:
        """Where else a new ship could stand: the column that the played turn built in, if any."""
        built = [one.step.target[0] for one in self.played.using("build", "launch")]
        return next((one for one in (*built, *self.view.table.rules.exits) if one != column), "")

    def _other_ship(self) -> Iterator[Suspect]:
        """The better turn builds the played turn's ship instead, and pays as that turn did."""
        cards = self.view.table.cards
        built, instead = (line.using("build", "launch") for line in (self.played, self.better))
        if len(built) != 1 or len(instead) != 1:
            return
        chosen, wanted = built[0].step, instead[0].step
        table = self.better.table.copy()
        if not (cell := cell_of(table, self.seat, wanted.card)):
            return
        fleet = table.fleets[self.seat]
        fleet[cell] = fleet[cell]._replace(card=cards[chosen.card])
        trial = Trial(
            better=table,
            unbuilt=(wanted.card, *wanted.payment),
            paid=(chosen.card, *chosen.payment),
        )
        is_launcher = cards[wanted.card].power == Power.LAUNCH
        if is_launcher and not _can_launch(self.played.table, self.seat):
            yield Cause(Kind.NO_LAUNCHER, cell[0], wanted.card), trial
        elif cards[chosen.card].firepower < cards[wanted.card].firepower:
            yield Cause(Kind.WEAKER_SHIP, cell[0], wanted.card), trial

    def _scrapped(self) -> Iterator[Suspect]:
        if any(one.report.subject for one in self.better.using("build", "launch")):
            return  # the better turn scraps too
        for cell, ship in self.view.table.fleets[self.seat].items():
            card, table = ship.card.id, self.played.table.copy()
            is_lost = not cell_of(table, self.seat, card)
            if is_lost and cell_of(self.better.table, self.seat, card):
                for free in _free_cells(table, self.seat, cell[0])[:1]:
                    table.fleets[self.seat][free] = ship
                    yield Cause(Kind.SCRAPPED, cell[0], card), Trial(played=table)

    def _clogged(self) -> Iterator[Suspect]:
        """The ship on the exit steps aside for free, within its column."""
        seat, played, better = self.seat, self.played.table, self.better.table
        if better.clear_exits(seat) <= played.clear_exits(seat):
            return
        for cell in played.rules.exit_cells:
            if (ship := played.fleets[seat].get(cell)) and better.is_free(seat, cell):
                # Not one that was just built, nor one that the better turn scraps.
                stays = all(cell_of(one, seat, ship.card.id) for one in (self.view.table, better))
                if stays and (table := _moved(played, seat, ship.card.id, cell[0])):
                    yield Cause(Kind.CLOGGED, cell[0], ship.card.id), Trial(played=table)

    def _spent(self) -> Iterator[Suspect]:
        fresher = {ship.card.id: ship for ship in self.better.table.fleets[self.seat].values()}
        for cell, ship in self.played.table.fleets[self.seat].items():
            if (instead := fresher.get(ship.card.id, ship)).markers < ship.markers:
                table = self.played.table.copy()
                table.fleets[self.seat][cell] = instead
                yield Cause(Kind.SPENT, cell[0], ship.card.id), Trial(played=table)

    def _cards(self) -> Iterator[Suspect]:
        played, better, cards = self.played, self.better, self.view.table.cards
        paid = [card for one in played.log for card in one.step.payment if card in better.kept]
        if paid:
            dearest = max(paid, key=lambda card: worth(cards[card]))
            yield Cause(Kind.PAID, card=dearest), Trial(given_back=tuple(paid))
        salvaged = [one.report.subject for one in better.using("salvage")]
        if left := [card for card in salvaged if card in better.kept and card not in played.kept]:
            dearest = max(left, key=lambda card: worth(cards[card]))
            yield Cause(Kind.MISSED_SALVAGE, card=dearest), Trial(given_back=tuple(left))
        # Near the battle, free cards would hurry it, and so test something else.
        fewer = better.hand_size - played.hand_size
        if fewer > len(paid) + len(left) and not self._is_battle_near:
            # The ship that the better turn could pay for next time, once it has drawn again.
            costs = range(played.hand_size + 1, better.hand_size + 1)
            kept = (card for card in better.kept if card in played.kept)
            waiting = [card for card in kept if cards[card].cost in costs]
            wanted = max(waiting, key=lambda card: cards[card].firepower, default="")
            yield Cause(Kind.SHORT_OF_CARDS, card=wanted), Trial(draws=fewer)

    def _unbuilt(self) -> Iterator[Suspect]:
        """The better turn's extra ship goes back into the hand, with the cards that paid for it."""
        built, instead = (line.using("build", "launch") for line in (self.played, self.better))
        if len(instead) <= len(built):
            return
        for _, _, step, report, _ in instead:
            table = self.better.table.copy()
            cell = cell_of(table, self.seat, step.card)
            if cell and not report.subject and not cell_of(self.played.table, self.seat, step.card):
                del table.fleets[self.seat][cell]
                kind = Kind.MISSED_LAUNCH if step.verb == "launch" else Kind.UNBUILT
                trial = Trial(better=table, unbuilt=(step.card, *step.payment))
                yield Cause(kind, step.target[0], step.card), trial

    def _slow_build(self) -> Iterator[Suspect]:
        """The better turn only launches its ship, on the exit where the played turn built."""
        built, launched = self.played.using("build"), self.better.using("launch")
        if not built or len(launched) != 1 or len(self.better.using(*MARKED)) == 1:
            return
        cell, (_, _, step, report, _) = built[0].step.target, launched[0]
        table = self.played.table.copy()
        ship = table.fleets[self.seat][cell]
        table.fleets[self.seat][cell] = ship._replace(card=table.cards[step.card])
        if launcher := cell_of(table, self.seat, report.actor):
            table.add_markers(self.seat, launcher, 1)
        yield Cause(Kind.SLOW_BUILD, cell[0], report.actor), Trial(better=table)


def _can_launch(table: Table, seat: Seat) -> bool:
    return any(
        one.card.power == Power.LAUNCH and one.has_room for one in table.fleets[seat].values()
    )


def _cards_in(table: Table, seat: Seat, column: str) -> set[str]:
    return {ship.card.id for cell, ship in table.fleets[seat].items() if cell[0] == column}


def _free_cells(table: Table, seat: Seat, column: str) -> list[str]:
    return [cell for cell in table.rules.cells if cell[0] == column and table.is_free(seat, cell)]


def _moved(table: Table, seat: Seat, card: str, column: str) -> Table | None:
    """With the ship on the column's lowest free cell. None if it is gone, or there is no room."""
    source, free = cell_of(table, seat, card), _free_cells(table, seat, column)
    if not source or not free:
        return None
    table = table.copy()
    table.move(seat, source, min(free))
    return table
