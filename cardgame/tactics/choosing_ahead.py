"""Choosing the holds, set-ups and endings from all that were found, and putting them in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .choosing import TooFewFinds
from .ideas import with_ideas
from .mining_ahead import FindAhead
from .suggesting import difficulty
from .tactic import Kind, Tactic

COURSE = {Kind.HOLD: 48, Kind.SETUP: 42, Kind.ENDING: 42}

ENOUGH_DECOYS = 5


def choose(kind: Kind, finds: Sequence[FindAhead]) -> list[FindAhead]:
    """One at most from a game. Each is the best of those whose idea the course has least of."""
    chosen: list[FindAhead] = []
    themes: Counter[str] = Counter()
    ideas: Counter[str] = Counter()

    def rank(find: FindAhead) -> tuple[int, ...]:
        proof = find.proof
        decoys = min(proof.decoys, ENOUGH_DECOYS)
        return themes[proof.theme], ideas[proof.idea], proof.has_tie_break, -decoys, find.turns

    left = list(finds)
    while len(chosen) < COURSE[kind]:
        if not left:
            raise TooFewFinds(f"{len(chosen)} of the {COURSE[kind]} tactics of the kind {kind}")
        best = min(left, key=rank)
        chosen.append(best)
        themes[best.proof.theme] += 1
        ideas[best.proof.idea] += 1
        left = [find for find in left if find.game != best.game]
    return chosen


def in_order(chosen: Sequence[FindAhead], first_number: int) -> list[Tactic]:
    """Easiest first, and among equals, those with the fewest turns to choose from."""
    by_turns = sorted(chosen, key=lambda find: (find.turns, find.game))
    tactics = sorted(map(_as_tactic, by_turns), key=difficulty)
    return [replace(tactic, number=number) for number, tactic in enumerate(tactics, first_number)]


def _as_tactic(find: FindAhead) -> Tactic:
    *steps, last = map(str, find.proof.solution)
    solution = steps if last == "end" else [*steps, last]
    tactic = Tactic(0, find.key, find.record, tuple(solution), find.kind)
    return with_ideas(tactic, find.proof.foils_a_push)
