"""Finding the tactics in one game."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from crossfire_site.core.digests import digest

from ..engine.battle import margins
from ..engine.cards import BATTLE, Card, Power, Rules
from ..engine.legal import aims
from ..engine.notation import write_cards
from ..engine.play import MARKERS_A_TURN, apply
from ..engine.record import Record
from ..engine.state import State
from ..engine.tactics import Way, is_needed, lead, leading_ways, only_solution
from ..engine.view import Report
from .selfplay import turns

RARE = Power.BLOCK, Power.SALVAGE
"""Each decides a tactic in about one game in a hundred."""

SEARCHED_IN_FULL = 3
"""One game in this many. The others are searched only where a rare power looks promising."""

MIN_SHIPS = 2
"""On each side."""

MAX_DEFICIT = 2
"""In columns. A turn seldom makes up more, and a search that finds nothing takes longest."""


class Find(NamedTuple):
    """A tactic, with what is needed to choose among them."""

    game: int
    key: str
    record: Record
    solution: tuple[str, ...]
    verbs: tuple[str, ...]  # of the solution's steps
    ships: tuple[str, ...]  # the card that each step builds or puts its marker on
    needs: frozenset[Power]  # the powers that no solution does without
    quiet_steps: int  # those after which the count of columns is no better
    gain: int  # in strength over all columns
    choices: int  # of a first step


def mine_game(rules: Rules, cards: Sequence[Card], seed: int, game: int) -> list[Find]:
    finds = []
    for record, state in turns(rules, cards, Random(f"tactics {seed} {game}")):
        if not _is_suitable(state):
            continue
        if game % SEARCHED_IN_FULL and not _has_rare_opening(state):
            continue
        way = only_solution(state)
        # The table lets a player scout, so no lucky card may give them another solution.
        if way and only_solution(state, without=()):
            finds.append(_describe(game, record, state, way))
    return finds


def _is_suitable(state: State) -> bool:
    table = state.table
    most_drawn = MARKERS_A_TURN + 1  # by scouts, and by the opponent as their turn opens
    battle_may_start = BATTLE in state.pile[-most_drawn:]
    may_stall = table.quiet_turns >= table.rules.stall_turns
    return (
        not battle_may_start
        and not may_stall
        and -MAX_DEFICIT <= lead(table, table.mover) <= 0
        and min(map(len, table.fleets)) >= MIN_SHIPS
        and len(state.hand) <= table.rules.hand_limit
    )


def _has_rare_opening(state: State) -> bool:
    """Whether some way to the lead starts with a rare power."""
    # The cell that a block covers never helps in that turn, so one aim for each ship will do.
    openings = {aim.ship: aim for aim in sorted(aims(state.table, state.hand)) if aim.verb in RARE}
    for opening in openings.values():
        after = state.copy()
        apply(after, opening)
        if next(leading_ways(after), None):
            return True
    return False


def _describe(game: int, record: Record, start: State, way: Way) -> Find:
    mover, state = start.table.mover, start.copy()
    ships, quiet_steps = [], 0
    for step in way.steps:
        ships.append(Report.of(state.table, step).actor or step.card)
        before = lead(state.table, mover)
        apply(state, step)
        if lead(state.table, mover) <= before:
            quiet_steps += 1
    verbs = tuple(step.verb for step in way.steps)
    return Find(
        game=game,
        key=position_key(start),
        record=record,
        solution=tuple(map(str, way.steps)),
        verbs=verbs,
        ships=tuple(ships),
        needs=frozenset(power for power in Power if power in verbs and is_needed(start, power)),
        quiet_steps=quiet_steps,
        gain=sum(margins(state.table, mover)) - sum(margins(start.table, mover)),
        choices=len(list(aims(start.table, start.hand))),
    )


def position_key(state: State) -> str:
    """The same for the same puzzle, whatever game led to it and whatever the other cards are."""
    table = state.table
    within_reach = [*state.hand, *table.discard[-1:]]
    position = {
        "mover": table.mover.word,
        "fleets": [
            {cell: [write_cards([card]), markers] for cell, (card, markers) in fleet.items()}
            for fleet in table.fleets
        ],
        "blocked": [sorted(cells) for cells in table.blocked],
        "hand": sorted(state.hand),
        "cards": write_cards(table.cards[card] for card in within_reach),
    }
    return digest(position)[:16]
