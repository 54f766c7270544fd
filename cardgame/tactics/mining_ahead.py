"""Finding, in one game, the tactics that look past the turn: holds, set-ups and endings.

Every legal turn is put to the site's own judge, scouts included. A position is kept if the right
ones all leave the same ships, markers and blocks, and as many cards.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from ..engine.battle import leader, strengths
from ..engine.cards import BATTLE_DEPTH, Card, Rules
from ..engine.endgame import Undecided
from ..engine.foresight import layout, replies, seen_cards, whole_turns, winning_ways
from ..engine.play import MARKERS_A_TURN, apply
from ..engine.record import Record
from ..engine.state import State
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.tactics import BLIND, Way, lead
from ..engine.view import View
from . import judging
from .mining import MAX_DEFICIT, MIN_SHIPS, position_key
from .selfplay import play_on, turns
from .tactic import Kind

MIN_TURNS = 12
MAX_TURNS = {Kind.HOLD: 300, Kind.SETUP: 120, Kind.ENDING: 250}
"""To choose from. With fewer, trying them all is easier than thinking. More take long to prove."""

MAX_REPLIES = 150
MIN_DECOYS = {Kind.HOLD: 2, Kind.SETUP: 1, Kind.ENDING: 1}

FORKS, FORK_PILE, FORK_BREADTH = 40, 8, 4
"""A game has only one ending, so it is played out this many times from a pile of this size."""

SEARCHED_IN_FULL = 6
"""One game's endings in this many. The others' only where a full hand may pay, which is rarer."""

ENDING_PILES = 2, 3
SAFE_PILE = BATTLE_DEPTH + 2 * MARKERS_A_TURN + 3
"""In a pile of this many, three turns cannot reach the battle card."""

EDGE = Fraction(1, 4)
"""An ending's answer beats every other turn by at least this much."""


class Proof(NamedTuple):
    solution: tuple[Step, ...]  # the solver's steps. A set-up's go on to the turn that wins.
    decoys: int  # wrong turns that look right
    idea: str  # what the chooser spreads its choice over
    has_tie_break: bool = False  # whether the answer needs the totals
    foils_a_push: bool = False

    @property
    def theme(self) -> str:
        """An ending's "hurry" or "wait", or else the answer's first verb in the alphabet."""
        return self.idea.split()[0]


class FindAhead(NamedTuple):
    kind: Kind
    game: int
    key: str
    record: Record
    proof: Proof
    turns: int  # that there are to choose from


def mine_game_ahead(
    kind: Kind, rules: Rules, cards: Sequence[Card], seed: int, game: int
) -> list[FindAhead]:
    finds = []
    tried = set()
    for record, state in _positions(kind, rules, cards, Random(f"{kind} {seed} {game}")):
        if record.steps in tried or not _is_suitable(kind, state):
            continue
        tried.add(record.steps)
        if kind is Kind.ENDING and game % SEARCHED_IN_FULL and not _may_wait(state):
            continue
        choices = list(islice(whole_turns(state), MAX_TURNS[kind] + 1))
        if not MIN_TURNS <= len(choices) <= MAX_TURNS[kind]:
            continue
        proof = PROVERS[kind](state, choices)
        if proof and proof.decoys >= MIN_DECOYS[kind]:
            finds.append(FindAhead(kind, game, position_key(state), record, proof, len(choices)))
    return finds


def _positions(
    kind: Kind, rules: Rules, cards: Sequence[Card], random: Random
) -> Iterator[tuple[Record, State]]:
    # With the battle card last, luck never cuts a solver's turn short.
    for record, state in turns(rules, cards, random, is_battle_last=True):
        if kind is not Kind.ENDING:
            yield record, state
        elif len(state.pile) <= FORK_PILE:
            for _fork in range(FORKS):
                yield from play_on(record, state, random, FORK_BREADTH)
            return


def _is_suitable(kind: Kind, state: State) -> bool:
    table = state.table
    if min(map(len, table.fleets)) < MIN_SHIPS or len(state.hand) > table.rules.hand_limit:
        return False
    if table.quiet_turns > 1 or abs(lead(table, table.mover)) > MAX_DEFICIT:
        return False
    if kind is Kind.ENDING:
        # If both sides could fill their hands, the pile might never run out.
        can_fill = len(state.hands[table.mover.other]) + 1 >= table.rules.hand_limit
        return len(state.pile) in ENDING_PILES and not can_fill
    if kind is Kind.SETUP and next(winning_ways(state), None):
        return False
    return len(state.pile) >= SAFE_PILE and leader(table) is not table.mover


def _may_wait(state: State) -> bool:
    return len(state.hand) == state.table.rules.hand_limit and len(state.pile) == ENDING_PILES[0]


def _outcome(way: Way) -> Hashable:
    return layout(way.after.table), tuple(map(len, way.after.hands)), len(way.after.pile)


def _only(
    start: State, right: Iterator[Way], outcome: Callable[[Way], Hashable] = _outcome
) -> Way | None:
    """The first, if all have one outcome and it names no card that a scout must find."""
    first = next(right, None)
    if first is None or any(outcome(way) != outcome(first) for way in right):
        return None
    seen = seen_cards(View.of(start, start.table.mover))
    named = {card for step in first.steps for card in (step.card, *step.payment) if card}
    return first if named <= seen else None


def _has_few_replies(after: State) -> bool:
    return next(islice(replies(after), MAX_REPLIES, None), None) is None


def _idea(steps: Sequence[Step]) -> str:
    return " ".join(sorted({step.verb for step in steps} - {"end"}))


def prove_hold(start: State, choices: Sequence[Way]) -> Proof | None:
    solver = start.table.mover
    leading = [way for way in choices if leader(way.after.table) is solver]
    if not leading or not _has_few_replies(judging.as_seen(start, leading[0].after)):
        return None

    def worst_for(way: Way) -> Iterator[Way]:
        """The replies that leave the solver no lead."""
        answers = replies(judging.as_seen(start, way.after))
        return (reply for reply in answers if leader(reply.after.table) is not solver)

    answer = _only(start, (way for way in leading if not any(worst_for(way))))
    if answer is None or any(step.verb in BLIND for step in answer.steps):
        return None
    decoys = {layout(way.after.table): way for way in leading if _outcome(way) != _outcome(answer)}
    # A turn that could only be levelled would be a second answer to "they cannot take the lead".
    for way in decoys.values():
        if all(leader(reply.after.table) is None for reply in worst_for(way)):
            return None
    answers = replies(judging.as_seen(start, answer.after))
    is_narrow = any(lead(reply.after.table, solver) <= 0 for reply in answers)
    foils_a_push = any(all(map(_pushes, worst_for(way))) for way in decoys.values())
    return Proof(answer.steps, len(decoys), _idea(answer.steps), is_narrow, foils_a_push)


def _pushes(way: Way) -> bool:
    return any(step.verb == "push" for step in way.steps)


def prove_set_up(start: State, choices: Sequence[Way]) -> Proof | None:
    if not _has_few_replies(judging.as_seen(start, choices[0].after)):
        return None
    decoys = set()

    def is_right(way: Way) -> bool:
        verdict = judging.set_up(judging.as_seen(start, way.after))
        if verdict.reply and not verdict.is_right:
            decoys.add(_outcome(way))  # it threatens, but there is a defence
        return verdict.is_right

    answer = _only(start, filter(is_right, choices))
    if answer is None or any(step.verb == "scout" for step in answer.steps):
        return None
    reply = judging.set_up(judging.as_seen(start, answer.after)).reply
    state = answer.after.copy()
    for step in reply:
        apply(state, step)
    seen = {"", *seen_cards(View.of(start, start.table.mover))}
    foreseen = (way for way in winning_ways(state) if all(s.card in seen for s in way.steps))
    finish = next(foreseen, None) if reply else None
    if finish is None or leader(state.table) is start.table.mover:
        return None
    is_narrow = lead(finish.after.table, start.table.mover) <= 0
    solution = *answer.steps, *finish.steps
    return Proof(solution, len(decoys), _idea(answer.steps), is_narrow)


def prove_ending(start: State, choices: Sequence[Way]) -> Proof | None:
    solver = start.table.mover
    leading = [way for way in choices if leader(way.after.table) is solver]
    candidates = [way for way in leading if _tempo(start, way)]
    rivals = [way for way in leading if not _tempo(start, way)]
    rest = [way for way in choices if leader(way.after.table) is not solver]
    if not candidates or not rivals:
        return None
    try:
        if any(judging.chance(start, way.steps) == 1 for way in rivals):
            return None  # as most are, and it is the quickest to find out
        chances = [(way, judging.chance(start, way.steps)) for way in candidates]
        best = max(chance for _, chance in chances)
        answer = _only(start, (way for way, chance in chances if chance == best), _race)
        if answer is None or any(best - EDGE < chance < best for _, chance in chances):
            return None
        if any(judging.chance(start, way.steps) > best - EDGE for way in rivals + rest):
            return None
        if _tempo(start, answer) == "wait" and not _needs_full_hand(start, answer):
            return None
    except Undecided:
        return None
    decoys = len({_race(way) for way in leading}) - 1
    is_narrow = lead(answer.after.table, solver) == 0
    return Proof(answer.steps, decoys, f"{_tempo(start, answer)} {_idea(answer.steps)}", is_narrow)


def _tempo(start: State, way: Way) -> str:
    """Whether a turn hurries the battle, or waits for it with a full hand."""
    if any(step.verb in BLIND for step in way.steps):
        return "hurry"
    is_full = len(way.after.hands[start.table.mover]) >= start.table.rules.hand_limit
    return "wait" if is_full else ""


def _race(way: Way) -> Hashable:
    """An ending's outcome. So near the battle, a spare marker may go anywhere."""
    table = way.after.table
    are_full = (len(hand) >= table.rules.hand_limit for hand in way.after.hands)
    return *(tuple(strengths(table, seat)) for seat in Seat), *are_full, len(way.after.pile)


def _needs_full_hand(start: State, answer: Way) -> bool:
    """Whether the same table would be worth less with room for a draw in the solver's hand."""
    solver = start.table.mover
    full = judging.as_seen(start, answer.after)
    short = full.copy()
    del short.hands[solver][start.table.rules.hand_limit - 1 :]
    return judging.points_left(short, solver) < judging.points_left(full, solver)


PROVERS: dict[Kind, Callable[[State, Sequence[Way]], Proof | None]] = {
    Kind.HOLD: prove_hold,
    Kind.SETUP: prove_set_up,
    Kind.ENDING: prove_ending,
}
