import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgame.builtin import standard_deck
from cardgame.engine import notation, positions
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.errors import IllegalStep, InvalidInput
from cardgame.engine.legal import MAX_LISTED, check, legal_steps
from cardgame.engine.play import play
from cardgame.engine.pointing import Draft, card_name, path_of
from cardgame.engine.state import State, shuffle
from cardgame.engine.steps import GRAMMAR, Step
from cardgame.engine.view import View
from tests.armada import CARDS, dealt
from tests.cardgame.games import random_game
from tests.support import vectors

seeds = st.integers()


@given(seeds)
def test_no_card_or_marker_is_lost_or_doubled(seed):
    for record, state in random_game(seed):
        table = state.table
        ships = [ship for fleet in table.fleets for ship in fleet.values()]
        cards = [*state.pile, *state.hands[0], *state.hands[1], *table.discard]
        cards += [ship.card.id for ship in ships] + [BATTLE] * (table.ending == "card")
        assert Counter(cards) == Counter(record.pile)
        assert table.supply + sum(ship.markers for ship in ships) == table.rules.markers
        assert table.supply >= 0
        assert all(0 <= ship.markers <= ship.card.energy for ship in ships)


def near_misses(state, listed, random):
    """Listed steps with one thing changed, and steps made up at random."""
    cells = [*state.table.rules.cells, "z9"]
    words = {"card": list(state.table.cards), "side": ["own", "enemy", "x"]}
    for step in random.choices(listed, k=30):
        verb = random.choice([step.verb, random.choice(list(GRAMMAR))])
        fields = {
            name: (random.random() < 0.7 and getattr(step, name))
            or random.choice(words.get(name, cells))
            for name in GRAMMAR[verb]
        }
        payment = random.choices([*state.hand, BATTLE], k=random.randint(0, 3))
        yield Step(verb, **fields, payment=tuple(sorted(payment)) if "card" in fields else ())


@given(seeds)
@settings(max_examples=25)
def test_every_listed_step_is_accepted_and_no_other(seed):
    random = Random(seed)
    for _, state in random_game(seed):
        listed = [Step.parse(text) for text in legal_steps(state.table, state.hand)]
        assert bool(listed) != bool(state.table.ending)
        for step in listed:
            check(state.table, state.hand, step._replace(payment=step.payment[::-1]))
        before = state.copy()
        for step in set(near_misses(state, listed or [Step("draw")], random)) - set(listed):
            with pytest.raises(IllegalStep):
                play(state, step)
        assert state == before


@given(seeds)
def test_a_record_replays_to_the_same_position(seed):
    *_, (record, state) = random_game(seed)
    stored = json.loads(json.dumps(notation.write_record(record)))
    assert notation.read_record(stored).replay() == state


@given(seeds)
@settings(max_examples=20)
def test_a_snapshot_holds_the_whole_position(seed):
    for record, state in random_game(seed):
        stored = json.loads(json.dumps(positions.write_snapshot(state)))
        assert positions.read_snapshot(record.rules, record.cards, stored) == state


@given(seeds)
@settings(max_examples=20)
def test_pointing_reaches_every_legal_step(seed):
    random = Random(seed)
    for _, state in random_game(seed):
        view = View.of(state, state.table.mover)
        listed = legal_steps(state.table, state.hand)
        for step in map(Step.parse, random.sample(listed, min(len(listed), 8))):
            assert Draft.of(view, [*path_of(step), *map(card_name, step.payment)]).step == step


def test_the_battle_card_is_any_of_the_last_six():
    piles = (shuffle(Rules(), standard_deck(), Random(seed)) for seed in range(200))
    assert {pile.index(BATTLE) for pile in piles} == set(range(43, 49))


def test_a_huge_hand_lists_one_payment_for_each_build_but_accepts_any():
    state = dealt(south=list(CARDS)[:40])
    listed = legal_steps(state.table, state.hand)
    assert len(listed) == 40 * 3 < MAX_LISTED
    assert "build S06 b1 S01 S02 S03" in listed
    play(state, Step.parse("build S06 b1 S40 S17 S29"))
    assert state.table.discard == ["S40", "S17", "S29"]


def test_the_true_state_does_not_print_its_cards():
    assert "S0" not in repr(State.deal(Rules(), standard_deck(), [*CARDS, BATTLE]))


@pytest.mark.parametrize("value", [None, True, 1.5, "x", [[]], {"columns": "5"}, -1])
@pytest.mark.parametrize("key", ["format", "rules", "cards", "pile", "steps"])
def test_nonsense_in_a_record_is_refused(key, value):
    with pytest.raises(InvalidInput):
        notation.read_record(vectors("replay")[0] | {key: value})
