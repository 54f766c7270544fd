"""The shipped tactics, and how they are mined."""

from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import islice
from random import Random

import pytest
from django.core.management import CommandError

from cardgame.builtin import standard_deck
from cardgame.engine.battle import skirmishes
from cardgame.engine.cards import Rules
from cardgame.engine.legal import legal_steps
from cardgame.engine.notation import read_record, write_record
from cardgame.engine.play import play
from cardgame.engine.steps import Step
from cardgame.engine.tactics import only_solution
from cardgame.management.commands.mine_tactics import SHARES
from cardgame.tactics import choosing, choosing_ahead
from cardgame.tactics.catalogue import FILE, read_tactics, shipped, write_tactics
from cardgame.tactics.mining import mine_game, position_key
from cardgame.tactics.selfplay import turns
from cardgame.tactics.tactic import Kind
from tests.support import run_command


def leads():
    return [tactic for tactic in shipped() if tactic.kind == "lead"]


def endings(state, verbs=()):
    """Every whole turn with no draw or scout, by every listed step, with no shortcut."""
    mover = state.table.mover
    for text in legal_steps(state.table, state.hand):
        step = Step.parse(text)
        if step.verb in ("draw", "scout"):
            continue
        after = state.copy()
        play(after, step)
        if after.table.mover is mover and not after.table.ending:
            yield from endings(after, (*verbs, step.verb))
        else:
            yield (*verbs, step.verb), after.table


def columns_ahead(table, seat):
    won = Counter(skirmish.winner for skirmish in skirmishes(table))
    return won[seat] - won[seat.other]


def strengths(table):
    return tuple(force.strength for skirmish in skirmishes(table) for force in skirmish.forces)


@cache
def leading_turns(number):
    """The verbs and the strengths of each turn that takes the lead."""
    start = shipped()[number - 1].record.replay()
    mover = start.table.mover
    return {
        (tuple(verb for verb in verbs if verb != "end"), strengths(table))
        for verbs, table in endings(start)
        if columns_ahead(table, mover) > 0
    }


def test_each_tactic_has_one_outcome_that_takes_the_lead():
    for tactic in leads():
        table = tactic.record.replay().table
        assert (table.turn_markers, table.ending) == ((), None), tactic.number
        assert columns_ahead(table, table.mover) <= 0, tactic.number
        outcomes = {outcome for _, outcome in leading_turns(tactic.number)}
        assert outcomes == {strengths(tactic.after(tactic.solution).view.table)}, tactic.number


def test_the_miners_search_accepts_and_rejects_as_the_plain_one_does():
    kinds = set()
    for _, start in islice(turns(Rules(), standard_deck(), Random(1)), 20):
        mover = start.table.mover
        ahead = {strengths(end) for _, end in endings(start) if columns_ahead(end, mover) > 0}
        kind = "ahead" if columns_ahead(start.table, mover) > 0 else min(len(ahead), 2)
        assert (only_solution(start) is not None) == (kind == 1)
        kinds.add(kind)
    assert kinds == {"ahead", 0, 1, 2}


def test_they_run_from_one_step_to_three_markers():
    fewest = [min(len(verbs) for verbs, _ in leading_turns(one.number)) for one in leads()]
    assert fewest == [len(tactic.solution) for tactic in leads()]
    assert fewest == sorted(fewest)
    assert Counter(fewest) == choosing.COURSE


@pytest.mark.parametrize("power", ["tow", "push", "launch", "recharge", "salvage", "block"])
def test_some_tactic_cannot_be_solved_without_this_power(power):
    solutions = (leading_turns(tactic.number) for tactic in leads())
    assert any(all(power in verbs for verbs, _ in ways) for ways in solutions)


def test_there_are_120_with_different_fleets_from_different_games():
    starts = [tactic.record.replay() for tactic in leads()]
    fleets = {
        tuple(frozenset((cell, ship.card.id) for cell, ship in fleet.items()) for fleet in fleets)
        for fleets in (start.table.fleets for start in starts)
    }
    assert len(leads()) == len(fleets) == len({one.record.pile for one in leads()}) == 120
    assert [position_key(start) for start in starts] == [tactic.key for tactic in leads()]


def test_the_first_120_keep_their_numbers():
    released = "".join(tactic.key for tactic in shipped()[:120])
    assert sha256(released.encode()).hexdigest()[:16] == "9734dfa71a34b6d1"


def test_the_file_holds_valid_records_and_is_written_as_it_is_read():
    for tactic in shipped():
        assert read_record(write_record(tactic.record)) == tactic.record
    assert list(write_tactics(shipped())) == FILE.read_text().splitlines()


def test_the_miner_still_finds_what_is_shipped():
    """If the deck or the miner has changed, mine again."""
    finds = [find for game in range(4) for find in mine_game(Rules(), standard_deck(), 1, game)]
    found = {(find.record, find.solution) for find in finds}
    assert found & {(tactic.record, tactic.solution) for tactic in shipped()}


def test_the_command_repeats_from_its_seed_with_any_number_of_processes(monkeypatch):
    monkeypatch.setattr(choosing, "COURSE", {1: 1})
    monkeypatch.setattr(choosing, "COLUMN_POWERS", ())
    monkeypatch.setattr(choosing_ahead, "COURSE", {Kind.HOLD: 1})
    monkeypatch.setitem(SHARES, Kind.HOLD, 1)

    def mine(seed, jobs):
        return run_command("mine_tactics", "--games", 8, "--seed", seed, "--jobs", jobs)[1]

    text = mine(seed=1, jobs=1)
    assert [tactic.kind for tactic in read_tactics(text)] == [Kind.LEAD, Kind.HOLD]
    assert mine(seed=1, jobs=2) == text != mine(seed=3, jobs=1)


def test_too_few_games_are_named_as_the_cause():
    with pytest.raises(CommandError, match=r"of the 30 3-step tactics\. Ask for more --games"):
        run_command("mine_tactics", "--games", 1)
