"""Random games under random rules."""

from dataclasses import replace
from random import Random

from cardgame.bots.planning import typical
from cardgame.builtin import standard_deck
from cardgame.engine.cards import LIGHTS, Card, Power, Rules
from cardgame.engine.legal import aims, cost
from cardgame.engine.play import play
from cardgame.engine.record import Record
from cardgame.engine.state import shuffle


def random_setup(random):
    if random.random() < 0.3:
        return Rules(), standard_deck()
    columns, limit = random.randint(1, 6), random.randint(1, 6)
    rules = Rules(
        columns=columns,
        rows=random.randint(1, 4),
        exits=tuple(random.sample("abcdef"[:columns], random.randint(1, columns))),
        opening_hand=random.randint(0, limit),
        hand_limit=limit,
        markers=random.choice([0, 1, 3, 8, 50]),
        blanks=random.randint(0, 3),
        stall_turns=random.randint(1, 8),
    )
    cards = [
        Card(
            f"C{index:02}",
            "Hull",
            random.choice(["red", "blue"]),
            cost=random.randint(0, min(limit - 1, 3)),
            firepower=random.randint(0, 9),
            energy=random.randint(0, 5),
            power=random.choice(list(Power)),
            lights=tuple(random.sample(list(LIGHTS), random.randint(0, 8))),
        )
        for index in range(random.randint(12, 30))
    ]
    return rules, tuple(cards)


def random_game(seed):
    """Yields the record so far and its position, before each step and at the end."""
    random = Random(seed)
    rules, cards = random_setup(random)
    record = Record(rules, cards, tuple(shuffle(rules, cards, random)))
    state = record.replay()
    yield record, state
    while not state.table.ending:
        found = list(aims(state.table, state.hand))
        verb = random.choice(sorted({aim.verb for aim in found}))
        aim = random.choice([aim for aim in found if aim.verb == verb])
        others = [card for card in state.hand if card != aim.card]
        step = aim._replace(payment=tuple(random.sample(others, cost(state.table, aim))))
        play(state, step)
        record = replace(record, steps=(*record.steps, str(step)))
        yield record, state


def sampled(view, random):
    """A state that agrees with the view, with the hidden cards shuffled and the battle last."""
    state = typical(view)
    theirs = state.hands[view.seat.other]
    hidden = [*theirs, *state.pile[1:]]
    random.shuffle(hidden)
    theirs[:], state.pile[1:] = hidden[: len(theirs)], hidden[len(theirs) :]
    return state
