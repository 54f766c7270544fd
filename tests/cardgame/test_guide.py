"""The strategy guide, its positions and its figures."""

import pytest

from cardgame.bots.coach import examples, habits
from cardgame.bots.coach.ideas import IDEA_OF, Idea
from cardgame.bots.coach.review import judge
from cardgame.builtin import standard_deck
from cardgame.models import Match
from cardgame.selectors.guide import RULES, shipped_guide
from crossfire_site.accounts.models import Player
from tests.support import HTMX


def play_turn(client, number, steps):
    url = f"/cards/guide/{number}/"
    for done, step in enumerate(steps):
        data = {"steps": ",".join(map(str, steps[:done])), "step": str(step)}
        answer = client.post(url, data, headers=HTMX)
        assert answer.status_code == 200
    return answer.text


@pytest.mark.once
@pytest.mark.parametrize(("number", "idea"), list(enumerate(Idea, 1)))
def test_each_position_tells_its_idea_from_the_tempting_turn(site, client, number, idea):
    example = shipped_guide().examples[idea]
    assert IDEA_OF[judge(example.view, example.tempting).cause.kind] is idea
    assert "There is a better turn" in play_turn(client, number, example.tempting)
    assert "Well played" in play_turn(client, number, example.fault.better)
    assert "The coach’s turn" in client.get(f"/cards/guide/{number}/?answer").text
    assert f'id="{idea}"' in client.get("/cards/guide/").text


def test_a_position_stores_nothing_and_refuses_a_bad_step(site, client):
    url, players = "/cards/guide/1/", Player.objects.count()
    assert client.post(url, {"step": "draw"}).url == url + "?steps=draw"
    assert client.post(url, {"step": "fly a1"}).status_code == 422
    assert client.get(url, {"steps": "end"}).status_code == 422
    assert client.post(url, {"steps": "draw", "step": "draw"}).status_code == 409
    assert [client.get(f"/cards/guide/{one}/").status_code for one in (0, 10)] == [404, 404]
    assert (Player.objects.count(), Match.objects.count()) == (players, 0)


def test_the_figures_bear_out_what_the_guide_says():
    guide = shipped_guide()
    assert guide.habits.keys() == habits.HABITS.keys()
    seldom_matter = {"never_drain", "never_block"}
    for name, (score, _, high) in guide.habits.items():
        assert score > 0.45 if name in seldom_matter else high < 0.5, name
    assert min(guide.blocks["is_on_an_edge"], 1 - guide.blocks["costs_a_column"]) > 0.5


def test_a_habit_is_measured_against_the_same_search_without_it():
    def scores(habit):
        return habits.scores_with(habit, RULES, standard_deck(), deals=3)

    assert scores(habits.Habit()) == pytest.approx([0.5] * 3)
    assert sum(scores(habits.HABITS["always_draw"])) < 1


def test_a_position_is_found_in_which_a_habit_is_faulted_for_its_idea():
    finds = examples.finds_in(RULES, standard_deck(), seed=0)
    find, fault = examples.clearest(Idea.CARDS, finds)
    assert ([step.verb for step in find.tempting], fault.cause.kind) == (["draw"], "unbuilt")
    assert examples.clearest(Idea.CARDS, []) is None
