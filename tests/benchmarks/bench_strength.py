"""How fair Play's opponent is."""

from random import Random
from statistics import fmean, median

from cardgame.bots.levels.strength import Strength
from cardgame.bots.measuring.arena import PLAYERS, game, score_of
from cardgame.builtin import STANDARD_RULES, standard_deck
from cardgame.engine.state import State, shuffle
from cardgame.engine.table import Seat

STAND_INS = "ensign", "lieutenant", "captain"
CAREERS, MATCHES, SETTLING = 6, 25, 5


def career(name, random):
    """The scores and last grade of a newcomer who plays like this bot, and always presses Play."""
    strength, scores, deck = Strength(), [], standard_deck()
    for _ in range(MATCHES):
        level, seat = strength.fair_level, random.choice(list(Seat))
        state = State.deal(STANDARD_RULES, deck, shuffle(STANDARD_RULES, deck, random))
        for _ in game(state, [PLAYERS[name if one is seat else level] for one in Seat], random):
            pass
        scores.append(score_of(state, seat))
        strength = strength.after(level, scores[-1])
    return scores, strength.grade


def fairness():
    for name in STAND_INS:
        careers = [career(name, Random(f"{name} {number}")) for number in range(CAREERS)]
        score = fmean(score for scores, _ in careers for score in scores[SETTLING:])
        grades = [grade for _, grade in careers]
        spread = f"{median(grades):.1f} ({min(grades):.1f} to {max(grades):.1f})"
        print(f"{name}: scores {score:.0%} after {SETTLING} matches, ends at {spread}", flush=True)


if __name__ == "__main__":
    fairness()
