"""The tactics' questions answered the slow way, on true states and by every listed step.

It shares only the rules with the searches that it checks.
"""

from fractions import Fraction
from itertools import permutations

from cardgame.engine.battle import leader
from cardgame.engine.cards import BATTLE
from cardgame.engine.legal import legal_steps
from cardgame.engine.play import play
from cardgame.engine.positions import write_snapshot
from cardgame.engine.steps import Step


class PlainSearch:
    def __init__(self, start):
        self.start, self.solver = start, start.table.mover
        self.hidden = {*start.pile, *start.hands[self.solver.other]}
        self.known = {}

    def steps(self, state, without=()):
        """Nobody builds a card that the solver could not see, and the opponent builds none."""
        for step in map(Step.parse, legal_steps(state.table, state.hand)):
            is_barred = step.card and (state.table.mover != self.solver or step.card in self.hidden)
            if step.verb not in without and not is_barred:
                for payment in permutations(step.payment):
                    after = state.copy()
                    play(after, step._replace(payment=payment))
                    yield step._replace(payment=payment), after

    def turns(self, state, without=()):
        for step, after in self.steps(state, without):
            if after.table.turn_markers:
                yield from (((step, *rest), end) for rest, end in self.turns(after, without))
            else:
                yield (step,), after

    def replies(self, state):
        untouched = state.copy()
        untouched.end_turn()
        yield untouched
        yield from (end for _, end in self.turns(state, ("draw", "scout")))

    def leads(self, state):
        return leader(state.table) is self.solver

    def hold(self, turn, after):
        return all(map(self.leads, self.replies(after)))

    def setup(self, turn, after):
        return all(
            any(self.leads(end) for _, end in self.turns(one)) for one in self.replies(after)
        )

    def ending(self, turn, after, if_unknown):
        """The chance. A line that stalls, or that needs a hidden card, is worth `if_unknown`."""
        assert self.start.pile[0] == BATTLE
        state, chance, goes_on = self.start.copy(), 0, 1
        for step in turn:
            before = len(state.pile)
            play(state, step)
            risk = Fraction(before - len(state.pile), before)
            chance, goes_on = chance + goes_on * risk * self._score(state), goes_on * (1 - risk)
        return chance + (goes_on and goes_on * self._chance(after, if_unknown))

    def _score(self, state):
        return {self.solver: 1, None: Fraction(1, 2)}.get(leader(state.table), 0)

    def _chance(self, state, if_unknown):
        key = repr(write_snapshot(state)), if_unknown
        if state.table.quiet_turns >= 2:
            return if_unknown
        if key not in self.known:
            best, chances = int(state.table.mover is self.solver), []
            for _, after in self.steps(state):
                risk = Fraction(len(state.pile) - len(after.pile), len(state.pile))
                rest = risk < 1 and self._chance(after, if_unknown)
                chances.append(risk * self._score(after) + (1 - risk) * rest)
                if chances[-1] == best:
                    break
            self.known[key] = (max if best else min)(chances, default=if_unknown)
        return self.known[key]


def right_turns(tactic):
    """Each turn that does as well as the solution, with the state after it."""
    search = PlainSearch(tactic.record.replay())
    turns = dict(search.turns(search.start))
    if tactic.kind != "ending":
        judge = getattr(search, tactic.kind)
        return {turn: after for turn, after in turns.items() if judge(turn, after)}
    best = search.ending(tactic.first_turn, turns[tactic.first_turn], if_unknown=0)
    assert best == tactic.best_chance
    return {turn: after for turn, after in turns.items() if search.ending(turn, after, 1) >= best}
