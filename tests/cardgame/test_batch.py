"""The arrays that the network plays on, held to the real engine."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgame.bots.measuring.arena import score_of
from cardgame.bots.network.batch import Batch, draw_risk, margins
from cardgame.bots.network.legal import legal_steps
from cardgame.bots.network.lookahead import can_judge
from cardgame.bots.network.observation import observe
from cardgame.bots.network.play import after
from cardgame.bots.network.steps import ROW, from_step, to_step
from cardgame.bots.planning import END, paid_steps
from cardgame.engine import battle, legal
from cardgame.engine.cards import BATTLE_DEPTH
from cardgame.engine.play import play
from cardgame.engine.steps import Step
from cardgame.engine.table import Seat
from cardgame.engine.view import View
from tests.cardgame.games import random_game, sampled


def guessed_positions(seed, seat):
    """The seat's positions in a random game, with the battle card last as a batch has it."""
    views = [View.of(state, seat) for _, state in random_game(seed)]
    found = [sampled(view, Random(seed)) for view in views if view.is_my_turn]
    for state in found:
        state.table.rules = replace(state.table.rules, tie_break=seed % 2 == 0)
    return found


def battle_chance(pile_before, pile_after):
    """The chance that the battle card was among the cards drawn in between."""
    return 1 - min(pile_after, BATTLE_DEPTH) / min(pile_before, BATTLE_DEPTH)


def test_the_battles_chance():
    assert draw_risk(np.array([9, 7, 6, 4, 1])) == pytest.approx([0, 0, 1 / 6, 1 / 4, 1])


def listed(batch, table, row):
    own = table[table[:, ROW] == row].tolist()
    return [to_step(batch.equipment, batch.mover, step) for step in own]


def layout(batch, row):
    names = "grid", "energy", "hands", "hand_sizes", "pile_size", "supply", "quiet_turns"
    found = {name: getattr(batch, name)[row].tolist() for name in names}
    return found | {"discard": batch.discard[row, : batch.discard_size[row]].tolist()}


@given(st.integers(), st.sampled_from(Seat))
@settings(max_examples=25)
def test_a_batch_lists_the_engines_steps(seed, seat):
    if states := guessed_positions(seed, seat):
        batch = Batch.of(states)
        cheapest, every = legal_steps(batch), legal_steps(batch, spare=8)
        for row, state in enumerate(states):
            assert sorted(listed(batch, cheapest, row)) == sorted(
                filter(can_judge, paid_steps(state))
            )
            steps = listed(batch, every, row)
            found = {str(step._replace(payment=tuple(sorted(step.payment)))) for step in steps}
            engines = legal.legal_steps(state.table, state.hand)
            missing = {text for text in engines if can_judge(Step.parse(text))} - {"end"} ^ found
            own_tows = [text for text in missing if text.split()[1] == text.split()[2]]
            assert len(state.hand) > 9 or missing == set(own_tows)


@given(st.integers(), st.sampled_from(Seat))
@settings(max_examples=25)
def test_a_batch_plays_each_step_as_the_engine_does(seed, seat):
    if not (states := guessed_positions(seed, seat)):
        return
    batch = Batch.of(states)
    table = legal_steps(batch, spare=1)
    table = table[Random(seed).sample(range(len(table)), min(len(table), 120))]
    reached = after(batch, table)
    is_open = reached.is_open.copy()
    reached.pass_turn()
    for row, numbers in enumerate(table.tolist()):
        before = states[numbers[ROW]]
        state, step = before.copy(), to_step(batch.equipment, seat, numbers)
        assert to_step(batch.equipment, seat, from_step(batch.equipment, seat, step, 0)) == step
        play(state, step)
        assert is_open[row] == bool(state.table.turn_markers)
        if state.table.turn_markers:
            play(state, END)
        assert layout(reached, row) == layout(Batch.of([state]), 0)
        assert margins(batch.equipment, reached.grid[[row]]).T.tolist() == [
            battle.margins(state.table)
        ]
        risk = 1 if state.table.ending else battle_chance(len(before.pile), len(state.pile))
        state.table.ending = "card"
        assert reached.alive[row] == pytest.approx(1 - risk)
        assert reached.banked[row] == pytest.approx(risk * score_of(state, Seat.SOUTH))


@given(st.integers(), st.sampled_from(Seat))
@settings(max_examples=10)
def test_the_network_is_shown_nothing_hidden_not_even_the_card_that_a_plan_draws(seed, seat):
    if states := guessed_positions(seed, seat):
        others = [sampled(View.of(state, seat), Random(seed + 1)) for state in states]
        batches = Batch.of(states), Batch.of(others)
        if len(table := legal_steps(batches[0])):
            one, other = (observe(after(batch, table)) for batch in batches)
            assert all(map(np.array_equal, one, other))
