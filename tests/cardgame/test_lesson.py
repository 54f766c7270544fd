"""The lesson asks only for what the learner can do."""

from random import Random

from cardgame.bots.measuring.arena import at_random
from cardgame.builtin import standard_deck
from cardgame.engine.cards import Power, Rules
from cardgame.engine.legal import aims
from cardgame.engine.state import State, shuffle
from cardgame.engine.steps import Step
from cardgame.engine.table import Seat
from cardgame.engine.view import View, play_logged
from cardgame.presenters.lesson import tip

ASKS = {"First, build": {"build"}, "Build another": {"build"}, "Now move": {"move"}}
ASKS |= {"Now try a power": set(Power), "Draw a card": {"draw"}, "End it": {"end"}}


def test_a_power_is_not_asked_of_a_lone_kettle():
    cards = standard_deck()
    ids = ["S27", *(card.id for card in cards if card.id != "S27"), "BATTLE"]
    state = State.deal(Rules(), cards, ids)
    steps = "build S27 c1 S01", "build S07 c1", "move c1 b1"
    played = [play_logged(state, Step.parse(step)) for step in steps]
    assert "nothing new to show you in this turn" in tip(View.of(state, Seat.SOUTH), played)
    played += [play_logged(state, Step.parse(step)) for step in ("end", "build S04 b1 S05")]
    assert "Build another" in tip(View.of(state, Seat.SOUTH), played)
    played += [play_logged(state, Step.parse("build S02 c1"))]
    assert "Now try a power. Choose Courier" in tip(View.of(state, Seat.SOUTH), played)


def test_whatever_a_tip_asks_for_is_legal():
    cards, asked = standard_deck(), set()
    for random in map(Random, range(150)):
        state, played = State.deal(Rules(), cards, shuffle(Rules(), cards, random)), []
        while len(played) < 12:
            view = View.of(state, state.table.mover)
            if view.seat is Seat.SOUTH:
                verbs, said = {aim.verb for aim in aims(view.table, view.hand)}, tip(view, played)
                asks = [ask for ask in ASKS if ask in said]
                assert all(ASKS[ask] & verbs for ask in asks), said
                asked.update(asks)
            played.append(play_logged(state, at_random(view, random)))
    assert asked >= {"First, build", "Now move", "Now try a power", "Build another"}
