"""The network's opinions, and the levels that play by them."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from cardgame.bots.coach.weighing import Scales
from cardgame.bots.levels import cadet
from cardgame.bots.levels.ladder import LEVELS
from cardgame.bots.measuring.arena import PLAYERS, game, play_deal, score_of
from cardgame.bots.network import lookahead
from cardgame.bots.planning import END
from cardgame.builtin import standard_deck
from cardgame.engine.cards import BATTLE, Card, Power, Rules
from cardgame.engine.play import play
from cardgame.engine.state import State, shuffle
from cardgame.engine.table import Ship
from cardgame.engine.view import View

DECK = standard_deck()


def positions(seed):
    random = Random(seed)
    state = State.deal(Rules(), DECK, shuffle(Rules(), DECK, random))
    return [state.copy(), *(now.copy() for now in game(state, [PLAYERS["cadet"]] * 2, random))]


def view_of(state):
    return View.of(state, state.table.mover)


def last_turn(south, north, tie_break=False):
    """South has no cards, and north's draw will be the battle. A ship is its firepower, its energy
    and its lights."""
    state = State.deal(Rules(opening_hand=0, tie_break=tie_break), [], [BATTLE, BATTLE])
    state.table.ending, state.table.cards = None, {}
    for seat, fleet in enumerate((south, north)):
        for cell, (firepower, energy, lights) in fleet.items():
            card = Card(f"{cell}{seat}", "", "red", 0, firepower, energy, Power.DRAIN, (*lights,))
            state.table.cards[card.id] = card
            state.table.fleets[seat][cell] = Ship(card)
    state.hands[1].clear()
    return state


def test_a_whole_turn_finds_a_win_that_takes_three_markers():
    north = {"b1": (9, 0, ""), "c1": (9, 0, ""), "d1": (2, 0, "")}
    south = {"a1": (5, 3, "R"), "a2": (1, 0, ""), "e1": (1, 0, "")}
    best = lookahead.best_turns(view_of(last_turn(south, north)), Random(1))[0]
    assert [*map(str, best.steps)] == ["move a1 b1", "move b1 c1", "move c1 d1"]
    assert best.value == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("tie_break", "score"), [(False, 0.5), (True, 1)])
def test_the_tie_break_counts(tie_break, score):
    state = last_turn({"a1": (5, 0, "")}, {"e1": (2, 0, "")}, tie_break)
    assert lookahead.expected_scores([state]) == pytest.approx([score], abs=0.01)


def test_scores_come_in_order_for_both_movers_and_are_exact_at_the_end():
    states = positions(1)[::-9]
    assert len({state.table.mover for state in states}) == 2
    scores = lookahead.expected_scores(states)
    assert scores == pytest.approx(
        [lookahead.expected_scores([one])[0] for one in states], abs=1e-4
    )
    assert scores[0] == score_of(states[0], states[0].table.mover)
    assert lookahead.expected_scores([]) == []


def test_a_position_and_its_mirror_image_are_worth_the_same():
    flip = str.maketrans("abcdeLR", "edcbaRL")
    cards = {
        card.id: replace(card, lights=tuple(light.translate(flip) for light in card.lights))
        for card in DECK
    }
    states = positions(3)[::4]
    images = [state.copy() for state in states]
    for table in (image.table for image in images):
        table.cards = cards
        table.blocked = tuple({cell.translate(flip) for cell in one} for one in table.blocked)
        table.fleets = tuple(
            {cell.translate(flip): Ship(cards[card.id], n) for cell, (card, n) in fleet.items()}
            for fleet in table.fleets
        )
    scores = lookahead.expected_scores(states)
    assert lookahead.expected_scores(images) == pytest.approx(scores, abs=1e-4)
    assert max(scores) - min(scores) > 0.1


@pytest.mark.parametrize("work", [0, 3000])
def test_the_best_turns_are_legal_different_and_in_order(work):
    for state in positions(4)[:-1:10]:
        turns = lookahead.best_turns(view_of(state), Random(1), work, count=10)
        values = [turn.value for turn in turns]
        assert values == sorted(values, reverse=True)
        assert 0 <= values[-1] <= values[0] <= 1
        assert len({turn.steps for turn in turns}) == len(turns)
        for turn in turns:
            tried = state.copy()
            for step in turn.steps or [END]:
                play(tried, step)


def test_turns_are_scored_on_the_same_guesses():
    view = view_of(positions(5)[0])
    best, *_, worst = (turn.steps for turn in lookahead.single_steps(view))
    (one, again), (other, _) = Scales(view, best, best).scores, Scales(view, worst, best).scores
    assert one == pytest.approx(again, abs=1e-4)
    assert len(set(one)) > 1
    assert fmean(one) > fmean(other)


@pytest.mark.parametrize("level", ["ensign", "lieutenant", "captain"])
def test_a_middle_level_misses_things_but_never_does_worse_than_doing_nothing(level):
    missed = 0
    for number, state in enumerate(positions(6)[:-1:2]):
        view = view_of(state)
        values = {next(iter(steps), END): value for steps, value in lookahead.single_steps(view)}
        step = LEVELS[level](view, Random(number))
        idle = [value for one, value in values.items() if one.verb in ("draw", "end")]
        assert values[step] >= max([*idle, values[cadet.choose(view, Random(number))]])
        missed += values[step] < max(values.values())
    assert missed


@pytest.mark.parametrize(
    "rules",
    [
        Rules(columns=3, rows=2, exits=("a",), tie_break=True),
        Rules(columns=9, rows=6, exits=("b", "e", "h"), hand_limit=8),
    ],
    ids=["small", "large"],
)
def test_the_network_beats_a_rule_of_thumb_on_other_grids_with_other_cards(rules):
    cards = [replace(card, firepower=9 - card.firepower) for card in DECK[::2]]
    deals = [play_deal(("commodore", "cadet"), rules, cards, str(n)) for n in range(4)]
    assert fmean(map(fmean, deals)) > 0.7
