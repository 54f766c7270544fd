"""The tie-break on the site. `engine/test_tie_break.py` has the rule itself."""

import pytest
from django.test import Client

from cardgame.deck_file import DeckFile, read_deck
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.notation import write_rules
from cardgame.models import Deck, Match
from cardgame.services.decks import load_builtin_deck
from cardgame.services.match.starting import start_match
from crossfire_site.accounts.models import Player
from crossfire_site.core.digests import digest
from crossfire_site.core.imports import Rejected
from tests.armada import CARDS, JSON, Game, dealt
from tests.studio.support import fields_on


def has_tie_break(url):
    return Client().get(url + "deck.json").json()["rules"].get("tie_break", False)


@pytest.mark.parametrize("opponent", ["friend", "anyone", "lesson", "cadet"])
def test_a_new_match_has_it_unless_a_program_says_otherwise(site, opponent):
    asked = {}, {"tie_break": "off"}, {"tie_break": "on"}, {"tie_break": ["off", "on"]}
    urls = [Client().post("/cards/new/", {"opponent": opponent} | one).url for one in asked]
    assert list(map(has_tie_break, urls)) == [True, False, True, True]
    assert "No tie-break" in Client().get(urls[1]).text
    assert "Tie-break on" in Client().get(urls[0]).text


def test_another_value_is_refused(site, client):
    answer = client.post("/cards/new/", {"tie_break": "maybe"}, headers=JSON)
    assert (answer.status_code, "on or off" in answer.json()["error"]) == (422, True)
    assert not Match.objects.exists()


@pytest.mark.parametrize("url", ["/", "/cards/", "/rules/cards/"])
def test_the_sites_forms_leave_it_to_the_deck(site, client, url):
    assert 'name="tie_break"' not in client.get(url).text


def test_the_counter_and_the_decks_page_have_the_standard_rule(site, client):
    assert "wins on the tie-break" in client.get("/cards/counter/?ships=sa05+nb06").text
    assert "House rules" not in client.get("/cards/deck/").text


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_upgrade_turns_it_on_unless_the_deck_was_edited(site, is_edited):
    deck = Deck.objects.get()
    rules = write_rules(Rules())
    shipped = digest([rules, deck.cards])
    Deck.objects.update(rules=rules | {"markers": 9} if is_edited else rules, shipped=shipped)
    load_builtin_deck()
    assert Deck.objects.get().equipment[0].tie_break is not is_edited


def test_pairing_joins_only_those_who_ask_for_the_same(site):
    def seek(**terms):
        return Client().post("/cards/new/", {"opponent": "anyone"} | terms).url

    on, off = seek(tie_break="on"), seek(tie_break="off")
    assert on != off
    assert [seek(), seek(tie_break="off")] == [on, off]


def test_a_rematch_and_a_record_keep_it(site):
    game = Game(tie_break="on")
    Match.objects.update(rules=Deck.objects.get().rules | {"tie_break": True})
    game.south.post(game.url + "resign/")
    game.south.post(game.url + "rematch/")
    assert has_tie_break(game.north.post(game.url + "rematch/").url)
    assert game.south.get(game.url + "record.json").json()["rules"]["tie_break"] is True


def test_the_result_says_that_the_tie_break_decided(site):
    fleets = {"a1": "S06"}, {"e1": "S01"}
    game = Game(dealt(south=["S02"], fleets=fleets, pile=[BATTLE], tie_break=True))
    game.step(game.south, "draw")
    most, fewest = (CARDS[card].firepower + 1 for card in ("S06", "S01"))
    assert game.view(game.south)["result"] == "south"
    assert f"You win on the tie-break, {most} to {fewest}" in game.south.get(game.url).text
    assert f"Opponent wins on the tie-break, {most} to {fewest}" in game.north.get(game.url).text
    assert "on the tie-break" in game.north.get("/cards/").text


def test_a_decks_own_rule_applies_unless_the_match_says_otherwise(site):
    standard = Deck.objects.get()
    rules = write_rules(Rules())
    Deck.objects.create(name="Blunt", rules=rules, cards=standard.cards, is_published=True)
    seats = {"south": Player.objects.create(), "north": Player.objects.create()}
    assert not start_match(**seats, deck_name="Blunt").has_tie_break
    assert start_match(**seats, deck_name="Blunt", tie_break=True).has_tie_break


def test_a_deck_file_carries_it():
    written = DeckFile(Rules(tie_break=True), tuple(CARDS.values())).canonical
    for spelling in ("tie_break=on", "Tie_Break = TRUE", "tie_break=1"):
        assert read_deck(written.replace("tie_break=on", spelling).encode()).canonical == written
    assert read_deck(written.replace("=on", "=off").encode()).rules == Rules()
    with pytest.raises(Rejected) as rejected:
        read_deck(written.replace("=on", "=perhaps").encode())
    assert "on or off" in rejected.value.faults[0]


def test_an_author_turns_it_off_for_a_deck(site, author_client):
    url = "/admin/cardgame/deck/add/"
    fields = fields_on(author_client.get(url))
    del fields["tie_break"]
    author_client.post(url, fields)
    assert [deck.equipment[0].tie_break for deck in Deck.objects.all()] == [True, False]
