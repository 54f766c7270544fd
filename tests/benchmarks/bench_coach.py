"""The coach's notes on matches between the middle bots: how many have a checked cause, and which.

`scripts/bench coach 200` plays that many matches.
"""

import sys
from collections import Counter
from itertools import pairwise
from random import Random

from cardgame.bots.coach.causes import Kind
from cardgame.bots.coach.ideas import IDEA_OF
from cardgame.bots.coach.review import ENOUGH_GONE, Fault, judge
from cardgame.bots.coach.weighing import Scales
from cardgame.bots.levels.ladder import LEVELS
from cardgame.builtin import standard_deck
from cardgame.engine.cards import Rules
from cardgame.engine.play import play
from cardgame.engine.state import State, shuffle
from cardgame.engine.view import View

MIDDLE = "ensign", "lieutenant", "captain"


def notes_in(seed):
    """Each with the mover's view, and the turn that they played."""
    random, rules, deck = Random(seed), Rules(tie_break=True), standard_deck()
    state, levels = (
        State.deal(rules, deck, shuffle(rules, deck, random)),
        random.choices(MIDDLE, k=2),
    )
    steps, starts = [], []
    while (seat := state.table.to_move) is not None:
        view = View.of(state, seat)
        if not state.table.turn_markers:
            starts.append((len(steps), view))
        steps.append(LEVELS[levels[seat]](view, random))
        play(state, steps[-1])
    for (first, view), (last, _) in pairwise([*starts, (len(steps), None)]):
        found = judge(view, steps[first:last], is_last=last == len(steps))
        if isinstance(found, Fault):
            yield view, steps[first:last], found


def holds_again(view, played, fault):
    """A cause was picked for passing on one set of guesses, so this tries it on another."""
    scales = Scales(view, played, fault.better, seed=2)
    return scales.gap > 0 and scales.share_gone(fault.trial) >= ENOUGH_GONE


def report(notes, matches):
    checked = [note for note in notes if note[2].cause.kind is not Kind.POSITION]
    again = sum(holds_again(*note) for note in checked)
    replies = sum(bool(fault.reply) for *_, fault in notes)
    print(f"{len(notes)} notes in {matches} matches, {replies / len(notes):.1%} with a reply")
    print(f"a checked cause: {len(checked) / len(notes):.1%}")
    print(f"a cause that holds on fresh guesses too: {again / len(notes):.1%}")
    kinds = [fault.cause.kind for *_, fault in notes]
    ideas = [IDEA_OF[kind] for kind in kinds if kind in IDEA_OF]
    for title, names in (("kinds", kinds), ("ideas", ideas)):
        shares = (
            f"{name} {count / len(notes):.1%}" for name, count in Counter(names).most_common()
        )
        print(f"{title}: {', '.join(shares)}")


if __name__ == "__main__":
    matches = int(sys.argv[1]) if sys.argv[1:] else 200
    report([note for seed in range(matches) for note in notes_in(seed)], matches)
