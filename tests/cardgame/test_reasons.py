import pytest

from cardgame.bots.coach.reasons import Kind, Reason, explain
from cardgame.engine.play import play
from cardgame.engine.steps import Step
from cardgame.presenters.reasons import sentence
from tests.armada import CARDS, dealt

# Alone in a column, S06 has a strength of 6, S04 of 4, and S01, S07 and S13 of 2.


def why(start, played, better, reply=()):
    played, better, reply = (list(map(Step.parse, turn)) for turn in (played, better, reply))
    after = start.copy()
    for step in (*played, *reply):
        play(after, step)
    return explain(start, played, better, after.table)


def test_leaving_a_column_gives_it_up():
    start = dealt(fleets=({"b1": "S04"}, {"b1": "S01", "a1": "S06"}))
    reason = why(start, ["move b1 a1"], ["move b1 b2"])
    assert reason == Reason(Kind.GAVE_UP, "b", (0, 2), (4, 2))
    assert "gave up column b" in sentence(reason, CARDS)


def test_a_column_that_was_there_to_take_is_missed():
    start = dealt(south=["S07"], fleets=({"b2": "S04"}, {"b1": "S01"}))
    assert why(start, ["build S07 b1"], ["build S07 c1"]) == Reason(
        Kind.MISSED, "c", (0, 0), (2, 0)
    )


def test_building_over_a_ship_is_named():
    start = dealt(south=["S07"], fleets=({"b1": "S01", "c2": "S02"}, {}))
    assert why(start, ["build S07 b1"], ["build S07 c1"]) == Reason(Kind.SCRAPPED, card="S01")


def test_a_wasted_marker_is_counted():
    start = dealt(fleets=({"b1": "S02"}, {}))
    assert why(start, ["move b1 b2", "move b2 b3"], ["move b1 b2"]) == Reason(
        Kind.MARKERS, played=(1,), better=(2,)
    )


def test_with_level_columns_the_tie_break_is_the_reason():
    start = dealt(
        south=["S01", "S03", "S13"], fleets=({"a1": "S07"}, {"c1": "S06"}), tie_break=True
    )
    reason = why(start, ["build S01 c1"], ["build S03 c1 S13"])
    assert reason == Reason(Kind.TOTAL, played=(4, 6), better=(5, 6))


def test_a_column_that_the_better_turn_leaves_is_said_to_wait():
    start = dealt(south=["S01"], fleets=({}, {"b1": "S36"}))
    reason = why(start, ["build S01 c1"], ["draw"])
    assert "Column c can wait" in sentence(reason, CARDS)


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_has_a_sentence(kind):
    said = sentence(Reason(kind, "d", (7, 9), (10, 9), "S01"), CARDS)
    assert said.endswith(".")
    assert "%" not in said
