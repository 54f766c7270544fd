"""A note's cause: that it passes its trial, and what is said and shown of it."""

from itertools import pairwise

import pytest

from cardgame.bots.coach import review, weighing
from cardgame.bots.coach.causes import Ban, Cause, Kind, Trial
from cardgame.bots.coach.ideas import IDEA_OF
from cardgame.bots.coach.review import Fault, explain, judge
from cardgame.bots.coach.suspects import Suspects
from cardgame.bots.coach.weighing import Scales
from cardgame.bots.levels import by_network
from cardgame.engine.cards import BATTLE
from cardgame.engine.play import play
from cardgame.engine.steps import Step
from cardgame.engine.table import Seat
from cardgame.engine.view import View
from cardgame.presenters.ideas import practice_for
from cardgame.presenters.reasons import Reason
from tests.armada import CARDS, dealt
from tests.cardgame.games import random_game


def near_the_end(fleets, south=(), unseen=("S06",)):
    """The pile holds the battle card and `unseen`, which north, with no hand, cannot pay for."""
    ships = [one if isinstance(one, str) else one[0] for fleet in fleets for one in fleet.values()]
    rest = [card for card in CARDS if card not in (*ships, *south, *unseen)]
    state = dealt(south=south, fleets=fleets, discard=rest, pile=[*unseen, BATTLE])
    return View.of(state, Seat.SOUTH)


def steps(*texts):
    return tuple(map(Step.parse, texts))


def suspected(view, played, better):
    groups = Suspects(view, steps(*played), steps(*better)).groups()
    return {cause.kind for group in groups for cause, _ in group}


# The columns are level. On c1, Comet can be pushed into d, but on c2 it cannot: d2 is taken.
EXPOSED = near_the_end(
    (
        {"a1": "S36", "c1": "S47", "d2": ("S01", 1)},
        {"c1": ("S13", 2), "d3": ("S42", 2), "e1": "S19"},
    )
)
IDLE, SHELTER = steps("move a1 a2", "end"), steps("move c1 c2", "end")


def test_a_push_is_the_cause_and_is_shown_failing_against_the_better_turn():
    fault = explain(Scales(EXPOSED, IDLE, SHELTER))
    assert (fault.cause, fault.reply) == (
        Cause(Kind.PUSHED, "c", "S47"),
        steps("push e1 c1 d1", "end"),
    )
    played, reply, better = Reason(EXPOSED, IDLE, fault).scenes
    assert (
        played.remark
        == "This let the reply push Comet out of column c, which goes from 5–2 to 0–2."
    )
    assert reply.line.table.fleets[Seat.SOUTH]["d1"].card.id == "S47"
    assert better.remark == "That reply is then not possible. Comet is not on c1."


def test_a_trial_closes_the_gap_only_if_it_takes_the_cause_away():
    scales = Scales(EXPOSED, IDLE, SHELTER)
    assert scales.share_gone(Trial((Ban(("push",), card="S47"),))) > 0.9
    for other in (Ban(("push",), card="S36"), Ban(("drain",)), Ban(("move",), column="d")):
        assert abs(scales.share_gone(Trial((other,)))) < 0.1


def test_a_cause_that_fails_its_trial_is_not_given(monkeypatch):
    monkeypatch.setattr(Scales, "share_gone", lambda self, trial: 0.49)
    fault = explain(Scales(EXPOSED, IDLE, SHELTER))
    reason = Reason(EXPOSED, IDLE, fault)
    assert "a matter of position" in reason.why
    assert [scene.name for scene in reason.scenes] == ["played", "reply", "better"]


def test_the_last_turn_of_a_match_has_no_reply():
    assert explain(Scales(EXPOSED, IDLE, SHELTER), is_last=True).reply == ()


def test_building_over_a_ship_is_blamed_on_the_scrapping():
    view = View.of(dealt(south=["S07"], fleets=({"b1": "S36"}, {"b1": "S04"})), Seat.SOUTH)
    fault = explain(Scales(view, steps("build S07 b1"), steps("build S07 c1")))
    assert fault.cause == Cause(Kind.SCRAPPED, "b", "S36")


def test_scrapping_is_not_blamed_when_the_better_turn_scraps_too():
    view = View.of(dealt(south=["S07"], fleets=({"b1": "S36", "c1": "S01"}, {})), Seat.SOUTH)
    assert suspected(view, ["build S07 b1"], ["build S07 c1"]).isdisjoint(
        {Kind.SCRAPPED, Kind.CLOGGED}
    )
    assert Kind.SCRAPPED in suspected(view, ["build S07 b1"], ["build S07 d1"])


def test_a_build_is_suspected_only_if_the_launch_does_something_more():
    view = View.of(dealt(south=["S31"], fleets=({"b1": "S08"}, {})), Seat.SOUTH)
    launch = "launch b1 S31 c1"
    assert Kind.SLOW_BUILD in suspected(view, ["build S31 c1"], [launch, "move b1 a1", "end"])
    assert Kind.SLOW_BUILD not in suspected(view, ["build S31 c1"], [launch, "end"])


def test_a_launcher_is_missed_only_by_a_fleet_that_has_none():
    for fleet, is_missed in (({}, True), ({"a1": "S08"}, False), ({"a1": ("S08", 3)}, True)):
        view = View.of(dealt(south=["S07", "S31"], fleets=(fleet, {})), Seat.SOUTH)
        assert (
            Kind.NO_LAUNCHER in suspected(view, ["build S31 c1"], ["build S07 c1"])
        ) is is_missed


def test_a_missed_salvage_is_not_taken_for_a_missed_draw():
    view = View.of(dealt(fleets=({"a1": "S14", "b1": "S37"}, {}), discard=["S36"]), Seat.SOUTH)
    found = suspected(view, ["move a1 a2", "end"], ["salvage b1", "move a1 a2"])
    assert found == {Kind.MISSED_SALVAGE}


def test_near_the_battle_a_scout_is_for_hurrying_and_not_for_cards():
    view = near_the_end(({"a1": "S14", "b1": "S01"}, {}), unseen=("S06", "S12", "S18"))
    found = suspected(view, ["move a1 a2", "end"], ["scout b1", "move a1 a2"])
    assert found == {Kind.UNHURRIED}


@pytest.mark.parametrize(("column", "is_aside"), [("c", False), ("a", True)])
def test_a_reply_that_is_not_about_the_cause_says_so(column, is_aside):
    fault = Fault(SHELTER, 0.2, steps("push e1 c1 d1", "end"), Cause(Kind.GAVE_UP, column, "S47"))
    assert ("not the main cause" in Reason(EXPOSED, IDLE, fault).scenes[1].remark) is is_aside


@pytest.mark.parametrize(
    ("better", "obstacle"),
    [
        ("drain b1 b1", "Leviathan has no energy left."),
        ("block c1 b2", "The cell b2 is not free."),
        ("push d1 b1 b2", "Leviathan is not on b1."),
    ],
)
def test_a_reply_that_is_no_longer_possible_says_what_stops_it(better, obstacle):
    fleets = {"b1": "S31", "c1": "S44", "d1": "S20"}, {"b1": "S36"}
    view = View.of(dealt(fleets=fleets), Seat.SOUTH)
    fault = Fault(steps(better, "end"), 0.2, steps("move b1 b2", "end"), Cause(Kind.POSITION))
    assert Reason(view, steps("draw"), fault).scenes[-1].remark.endswith(obstacle)


def test_a_better_turn_owns_up_to_a_column_that_it_gives_away():
    view = View.of(dealt(fleets=({"b1": "S14"}, {"b1": "S01"})), Seat.SOUTH)
    fault = Fault(steps("move b1 a1", "end"), 0.2, (), Cause(Kind.POSITION))
    assert Reason(view, steps("draw"), fault).remedy == (
        "Column a stands at 2–0, not 0–0. The price is column b, at 0–2 in place of 2–2."
    )


def test_a_thrown_win_is_found_and_the_winning_turn_is_praised():
    held = "S06", "S01", "S02", "S03"
    view = near_the_end(({"b1": ("S04", 2)}, {"c1": "S10", "a1": "S05"}), held, unseen=())
    fault = judge(view, steps("draw"))
    assert (fault.better[0].card, fault.better[0].target, fault.gain) == ("S06", "c1", 1)
    assert judge(view, fault.better).is_near_best


def test_a_turn_that_builds_the_card_that_it_scouted_is_not_judged():
    state = dealt(fleets=({"a1": "S01", "e1": "S07"}, {}))
    view = View.of(state, Seat.SOUTH)
    for card in ("S13", "S19", "S25", "S31", "S37", "S43", "S44"):
        assert judge(view, steps("scout a1", f"launch e1 {card} b1")) is None


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_has_its_words_and_its_practice(kind):
    fault = Fault(SHELTER, 0.2, steps("push e1 c1 d1", "end"), Cause(kind, "c", "S47"))
    scenes = Reason(EXPOSED, IDLE, fault).scenes
    assert all(scene.remark.endswith(".") and "%" not in scene.remark for scene in scenes)
    practice = practice_for(kind)
    assert ("?idea=" in practice.tactic_url, kind in IDEA_OF) == (kind is not Kind.POSITION,) * 2


@pytest.mark.parametrize("seed", [1, 3])
def test_in_any_game_a_reply_is_legal_and_no_hidden_card_is_named(seed, monkeypatch):
    monkeypatch.setattr(by_network, "ADMIRAL_WORK", 0)
    monkeypatch.setattr(weighing, "GUESSES", 2)
    monkeypatch.setattr(review, "CLEAR_GAIN", 0.01)
    *_, (record, _) = random_game(seed)
    states = record.positions()
    starts = [at for at, state in enumerate(states) if not state.table.turn_markers]
    faults = 0
    for start, end in list(pairwise(starts))[-14:]:
        state, played = states[start], steps(*record.steps[start:end])
        view = View.of(state, state.table.mover)
        fault = judge(view, played, is_last=bool(states[end].table.ending))
        if not isinstance(fault, Fault):
            continue
        faults += 1
        after = states[end].copy()
        for step in fault.reply:
            play(after, step)
        assert not after.table.turn_markers
        hidden = {*state.pile, *state.hands[view.seat.other]}
        for scene in Reason(view, played, fault).scenes:
            ships = (ship.card.id for fleet in scene.line.table.fleets for ship in fleet.values())
            assert hidden.isdisjoint({*ships, *scene.line.kept, *scene.line.table.discard})
        assert fault.cause.card not in hidden
    assert faults
