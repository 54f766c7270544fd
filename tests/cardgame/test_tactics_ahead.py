"""Holds, set-ups and endings: their proofs, their play on the site, and which comes next."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from html import unescape
from random import Random

import pytest

from cardgame.bots.coach.ideas import IDEA_OF
from cardgame.builtin import standard_deck
from cardgame.engine.battle import leader, margins
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.foresight import whole_turns
from cardgame.engine.steps import Step
from cardgame.models import TacticProgress
from cardgame.presenters.ideas import practice_for
from cardgame.presenters.tactics import TacticPage
from cardgame.tactics import judging
from cardgame.tactics.catalogue import shipped
from cardgame.tactics.ideas import with_ideas
from cardgame.tactics.mining_ahead import mine_game_ahead
from cardgame.tactics.suggesting import Result, chance, difficulty, suggest
from cardgame.tactics.tactic import Hint, Kind
from tests.armada import JSON, dealt
from tests.cardgame.plain_search import right_turns
from tests.tactics import first_of, play, refuted_turn, right_turn, url

AHEAD = Kind.HOLD, Kind.SETUP, Kind.ENDING
MINED = {Kind.HOLD: 11, Kind.SETUP: 11, Kind.ENDING: 23}
"""A game from which one of each kind was chosen."""
NEXT = "/cards/tactics/next/"


def of_kind(kind):
    return [tactic for tactic in shipped() if tactic.kind is kind]


def test_each_kind_has_forty_or_more_from_different_games_and_easiest_first():
    assert len({tactic.key for tactic in shipped()}) == len(shipped())
    for tactics in map(of_kind, AHEAD):
        assert len({tactic.record.pile for tactic in tactics}) == len(tactics) >= 40
        assert tactics == sorted(tactics, key=difficulty)
    endings = of_kind(Kind.ENDING)
    hurried = sum(any(s.verb in ("draw", "scout") for s in one.first_turn) for one in endings)
    assert 10 <= hurried <= len(endings) - 10


@pytest.mark.parametrize("kind", AHEAD)
def test_a_plain_search_finds_the_same_right_turns_and_they_have_one_outcome(kind):
    def size(tactic):
        start = tactic.record.replay()
        return len(start.hand), sum(map(len, start.table.fleets))

    for tactic in sorted(of_kind(kind), key=size)[:3]:
        right = right_turns(tactic)
        assert tactic.first_turn in right, tactic.number
        assert len({tuple(margins(after.table)) for after in right.values()}) == 1, tactic.number
        for way in whole_turns(tactic.record.replay()):
            assert tactic.judge(way.steps).is_right == (way.steps in right), tactic.number


@pytest.mark.parametrize("kind", AHEAD)
def test_every_solution_solves_and_is_shown_and_hinted(kind):
    for tactic in of_kind(kind):
        assert not tactic.after().is_ahead or kind is Kind.ENDING, tactic.number
        assert tactic.solved.is_solved, tactic.number
        hint = TacticPage(tactic, TacticProgress(hint=Hint.IDEA)).hint
        assert re.match(r"Look at columns? [a-e]\b|Hurry|Keep five", hint), tactic.number
        page = TacticPage(tactic, TacticProgress(), shown=len(tactic.solution))
        assert page.is_all_shown, tactic.number
        assert any(line.reply for line in page.solution) or kind is not Kind.SETUP, tactic.number


@pytest.mark.parametrize("kind", AHEAD)
def test_no_verdict_depends_on_a_hidden_card(kind):
    tactic = next(one for one in of_kind(kind) if min(one.after().view.hand_sizes) >= 2)
    start = tactic.record.replay()
    hidden = [
        card for card in (*start.pile, *start.hands[start.table.mover.other]) if card != BATTLE
    ]
    swapped = dict(zip(hidden, [*hidden[1:], hidden[0]], strict=True))
    # A card that the opponent salvaged was seen, and the game would not replay without it.
    named = set(" ".join(tactic.record.steps).split()) & set(hidden)
    pile = [swapped.get(card, card) for card in tactic.record.pile]
    other = replace(tactic, record=replace(tactic.record, pile=tuple(pile)))
    assert (named, other.record.pile == tactic.record.pile) == (set(), False)
    for way in whole_turns(start, without=["scout"]):
        assert other.judge(way.steps) == tactic.judge(way.steps)


def test_an_endings_chances_are_as_worked_out_by_hand():
    # South leads 2-1 with spent ships. North's second ship in c can go and take b from them.
    south = {"a1": ("S07", 1), "b1": ("S01", 1)}
    state = dealt(["S13"], [], (south, {"c1": "S02", "c2": "S22"}), pile=["S30", BATTLE])
    assert leader(state.table) is state.table.mover
    # South's draw and north's are the last two cards, so the battle comes before any reply.
    assert judging.chance(state, [Step("draw")]) == 1
    state.pile.append("S31")
    assert judging.chance(state, [Step("draw")]) == Fraction(2, 3)


def test_the_miner_still_finds_what_is_shipped():
    """If the deck or the miner has changed, mine again."""
    rules = Rules(tie_break=True)
    for kind, game in MINED.items():
        found = {find.record for find in mine_game_ahead(kind, rules, standard_deck(), 1, game)}
        assert found & {tactic.record for tactic in of_kind(kind)}, kind


def text_of(client, number):
    return " ".join(unescape(client.get(url(number)).text).split())


def outcome(tactic):
    return TacticProgress.objects.get(key=tactic.key).outcome


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "missed", "solved"),
    [
        (Kind.HOLD, "That lead does not hold", "Solved: your lead holds"),
        (Kind.SETUP, "They can stop that", "Solved: they could not stop it"),
        (Kind.ENDING, "and the best wins 100%", "Solved: that is your best chance"),
    ],
)
def test_a_tempting_turn_is_answered_on_the_board_and_the_right_one_solves(
    client, kind, missed, solved
):
    tactic = first_of(kind)
    number, wrong = tactic.number, refuted_turn(tactic)
    play(client, number, wrong)
    page = text_of(client, number)
    assert (missed in page, "Their reply:" in page, 'id="choices"' in page) == (True, True, False)
    late = client.post(url(number) + "step/", {"step": "draw"}, headers=JSON)
    assert late.json()["code"] == "turn_over"
    assert TacticProgress.objects.get().steps == wrong
    client.post(url(number) + "restart/")
    play(client, number, right_turn(number))
    page = text_of(client, number)
    assert (solved in page, 'value="fair"' in page, outcome(tactic)) == (True, True, "retried")


@pytest.mark.django_db
def test_a_set_up_is_solved_only_once_the_lead_is_taken(client):
    tactic = first_of(Kind.SETUP)
    first = list(map(str, tactic.first_turn))
    play(client, tactic.number, first)
    page = text_of(client, tactic.number)
    assert ("That is the set-up. Their reply:" in page, outcome(tactic)) == (True, "")
    state = replace(tactic.record, steps=played_so_far(tactic, first)).replay()
    idle = next(w for w in whole_turns(state) if leader(w.after.table) is not state.table.mover)
    play(client, tactic.number, map(str, idle.steps))
    assert "Your first turn was right" in text_of(client, tactic.number)
    assert (outcome(tactic), TacticProgress.objects.get().misses) == ("", 1)


def played_so_far(tactic, first_turn):
    reply = tactic.after(first_turn).verdict.reply
    return (*tactic.record.steps, *first_turn, *map(str, reply))


def test_a_hint_follows_the_answer_in_another_order_and_says_when_it_is_lost():
    tactic = next(one for one in of_kind(Kind.HOLD) if _can_swap(one))
    first, second = tactic.solution
    assert str(tactic.next_step([second])) == first
    astray = next(w for w in whole_turns(tactic.record.replay()) if len(w.steps) == 3)
    assert tactic.next_step(list(map(str, astray.steps[:2]))) is None


def _can_swap(tactic):
    """Whether its answer is two moves that touch four cells."""
    cells = {cell for step in tactic.first_turn for cell in (step.ship, step.target)}
    return [step.verb for step in tactic.first_turn] == ["move", "move"] and len(cells) == 4


def served(client, **query):
    return shipped()[int(re.search(r"\d+", client.get(NEXT, query).url)[0]) - 1]


@pytest.mark.django_db
def test_next_keeps_to_a_kind_and_names_the_kinds_if_there_is_no_such(client):
    assert served(client).number == 1
    assert [served(client, kind=kind) for kind in Kind] == [first_of(kind) for kind in Kind]
    refused = client.get(NEXT, {"kind": "fork"}, headers=JSON)
    assert refused.status_code == 404
    assert "lead, hold, setup, ending" in refused.json()["error"]


@pytest.mark.parametrize(
    ("number", "solution", "ideas"),
    [
        (1, "move b1 a1", "edges"),
        (2, "build S47 d1 S44 S48", "cards"),
        (43, "recharge b1 own c2, move c2 d2", "columns energy"),
        (51, "move d1 d2, launch b1 S02 d1", "exits launch"),
        (74, "launch b1 S19 c1, push c1 c1 d1", "launch push"),
    ],
)
def test_a_tactics_ideas_follow_from_its_answer(number, solution, ideas):
    tactic = shipped()[number - 1]
    assert (", ".join(tactic.solution), " ".join(tactic.ideas)) == (solution, ideas)
    assert with_ideas(tactic).ideas == tactic.ideas


@pytest.mark.django_db
@pytest.mark.parametrize("kind", [kind for kind in IDEA_OF if kind != "behind"])
def test_every_mistake_leads_to_a_tactic_on_its_idea_which_the_page_names(client, kind):
    practice = practice_for(kind)
    page = client.get(practice.tactic_url, follow=True)
    number = page.resolver_match.kwargs["number"]
    assert IDEA_OF[kind] in shipped()[number - 1].ideas
    assert f'href="{practice.guide_url}"' in page.text


@pytest.mark.django_db
def test_one_who_stayed_behind_at_the_end_practises_taking_the_lead(client):
    assert client.get(practice_for("behind").tactic_url).url.startswith(url(1))


@pytest.mark.django_db
def test_an_idea_is_kept_through_a_solve_and_never_named_of_a_tactic_without_it(client):
    tactic = served(client, idea="edges")
    for step in right_turn(tactic.number):
        page = client.post(
            url(tactic.number) + "step/", {"step": step, "idea": "edges"}, follow=True
        )
    assert f'href="{NEXT}?idea=edges"' in page.text
    assert served(client, idea="edges") != tactic
    for idea in ("ending", "<b>"):
        assert 'id="idea"' not in client.get(url(tactic.number), {"idea": idea}).text


@pytest.mark.django_db
def test_next_goes_on_with_an_open_one_passes_over_one_given_up_and_ends_at_the_list(client):
    client.post(url(100) + "hint/")
    assert (served(client).number, served(client, kind="hold").kind) == (100, Kind.HOLD)
    client.post(url(100) + "solution/")
    assert served(client).number == 1
    player = TacticProgress.objects.get().player
    TacticProgress.objects.bulk_create(
        TacticProgress(player=player, key=tactic.key, outcome="first_try")
        for tactic in of_kind(Kind.LEAD)
        if tactic.number != 100
    )
    assert served(client, kind="lead").number == 100
    play(client, 100, right_turn(100))
    assert client.get(NEXT, {"kind": "lead"}).url == "/cards/tactics/"


@pytest.mark.django_db
def test_solves_lead_to_harder_ones_of_every_kind_and_giving_up_to_easier_ones(client):
    met = []
    for _ in range(8):
        met.append(served(client))
        play(client, met[-1].number, right_turn(met[-1].number))
    top = difficulty(served(client))
    assert ({tactic.kind for tactic in met}, top >= 1.5) == (set(Kind), True)
    for _ in range(3):
        client.post(url(served(client).number) + "solution/")
    assert difficulty(served(client)) < top - 0.5


@pytest.mark.parametrize("level", [0.5, 1.5, 2.5])
def test_a_player_of_any_level_comes_to_solve_about_three_in_four(level):
    random, scores, kinds = Random(1), [], Counter()
    for _player in range(5):
        results, left = [], list(shipped())
        for _ in range(40):
            tactic = suggest(results, left)
            left.remove(tactic)
            results.append(Result(tactic, float(random.random() < chance(level, tactic))))
        scores += [result.score for result in results[10:]]
        kinds.update(result.tactic.kind for result in results)
    assert 0.62 < sum(scores) / len(scores) < 0.88
    assert len(kinds) >= 3
