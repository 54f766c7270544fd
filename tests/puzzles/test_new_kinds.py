"""A kind of board that is added as CONTRIBUTING.md says needs nothing of the puzzle's views."""

from dataclasses import replace

import pytest
from django.urls import include, path

from crossfire_site import urls
from crossfire_site.accounts.models import Player
from puzzles.playable import Playable
from puzzles.selectors.challenges import published
from puzzles.selectors.progress import hints_used
from puzzles.views.boards import board_urls
from tests.armada import JSON

pytestmark = [pytest.mark.urls(__name__), pytest.mark.usefixtures("site")]


def on_practice(view):
    def found(request):
        row = published().get(number=1)
        playable = Playable.of(row, url="/practice/", allows_solution=False)
        return view(request, replace(playable, fingerprint="p" + row.fingerprint[1:]))

    return found


urlpatterns = [*urls.urlpatterns, path("practice/", include((board_urls(on_practice), "practice")))]


def test_its_withheld_solution_is_refused(client):
    page = client.get("/practice/solution/")
    assert (page.status_code, "is not shown" in page.text) == (403, True)
    assert client.post("/practice/solution/", headers=JSON).json()["code"] == "no_solution"


def test_its_hints_do_not_count_towards_the_challenges(client):
    for url in ("/practice/", "/puzzles/1/"):
        assert client.post(url + "hint/").status_code == 302
    assert hints_used(Player.objects.get()) == 1
