"""The battle counter, with no JavaScript."""

from random import Random

import pytest

from cardgame.engine import battle
from cardgame.engine.cards import Rules
from cardgame.engine.notation import write_rules
from cardgame.engine.table import Seat
from cardgame.models import Deck
from cardgame.presenters.cards import faces
from tests.armada import CARDS, dealt

URL = "/cards/counter/"


@pytest.fixture
def count(site, client):
    return lambda **query: client.get(URL, query)


def ships(answer):
    return " ".join(answer.context["counter"].ships)


def test_ships_are_added_and_removed_where_one_has_chosen(count):
    added = count(ships="sb05 na13", at="sb", add="03")
    assert ships(added) == "sb05 na13 sb03"
    assert [side.force.strength for side in added.context["columns"]["b"]] == [0, 9]
    assert 'value="sb" checked' in added.text
    assert ships(count(ships="sb05 sb03 na13", at="sb", remove=1)) == "sb05 na13"
    assert ships(count(ships="sb05", at="nc", remove=1)) == "sb05"
    assert ships(count(ships="sb05", clear=1)) == ""


@pytest.mark.parametrize(
    ("entered", "tie_break", "verdict"),
    [
        ("sa05 sa13 na27", "off", "North wins, 1–0"),
        ("sa05 sa03 na27", "off", "South wins, 1–0"),
        ("sa05 nb06", "off", "A draw, 1–1"),
        ("sa05 nb06", "on", "North wins on the tie-break, 7 to 6"),
        ("sa05 nb05", "on", "A draw, 1–1"),
        ("sa00 sa10", "off", "North wins, 1–0"),
    ],
)
def test_the_verdict(count, entered, tie_break, verdict):
    assert verdict in count(ships=entered, tie_break=tie_break).text


def test_it_counts_any_table_as_the_engine_does(count):
    random, shown = Random(1), faces(CARDS.values())
    for _ in range(10):
        ids = iter(random.sample(list(CARDS), 16))
        fleets = [{cell: next(ids) for cell in random.sample(Rules().cells, 8)} for _ in Seat]
        entered = [
            f"{seat.word[0]}{cell[0]}{shown[card].suit}{CARDS[card].firepower}"
            for seat in Seat
            for cell, card in fleets[seat].items()
        ]
        columns = count(ships=" ".join(entered)).context["columns"].values()
        margins = [south.force.strength - north.force.strength for north, south in columns]
        assert margins == battle.margins(dealt(fleets=fleets).table)


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ({"at": "sa", "add": "04"}, "Column a is full: it holds 3 ships a side."),
        ({"at": "sz", "add": "04"}, "“sz04” is not a ship"),
        ({"at": "sb", "add": "74"}, "“sb74” is not a ship"),
        ({"at": "sb", "add": "<b>"}, "“sb&lt;b&gt;” is not a ship"),
        ({"ships": "sa01 s sa02 sa03"}, "“s” is not a ship"),
    ],
)
def test_what_cannot_be_entered_is_named_and_the_rest_is_kept(count, query, fault):
    answer = count(**{"ships": "sa01 sa02 sa03"} | query)
    assert (answer.status_code, ships(answer)) == (400, "sa01 sa02 sa03")
    assert fault in answer.text


def test_it_follows_a_decks_own_grid_and_tie_break_and_holds_the_largest(count):
    rules = Rules(columns=9, rows=6, tie_break=True)
    Deck.objects.update(rules=write_rules(rules))
    full = " ".join(f"{seat}{cell[0]}01" for seat in "sn" for cell in rules.cells)
    assert ships(count(ships=full)) == full
    assert "on the tie-break" in count(ships="si05 na04").text
    assert "more ships than a table holds" in count(ships=full * 2).text
