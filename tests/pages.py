"""Every kind of public page, in the states that change how it looks."""

from random import Random

from django.test import Client
from django.utils import timezone

from cardgame.models import Match
from crossfire_site.accounts.presenters import confirm_path
from puzzles.engine.notation import read_laid
from puzzles.models import Challenge, Collection
from puzzles.services.fresh import daily
from tests import boxes, classes, rooms, tactics
from tests.armada import Game, dealt
from tests.reviews import BLUNDER_AT, reviewed_match

PLAIN = (
    *("/", "/rules/puzzle/", "/rules/cards/", "/nowhere/", "/puzzles/?mode=war&level=junior"),
    *("/puzzles/progress/", "/puzzles/booklet/", "/puzzles/fresh/", "/puzzles/daily/archive/"),
    *("/puzzles/collections/", "/puzzles/901/", "/puzzles/201/", "/puzzles/5/solution/"),
    *("/puzzles/techniques/", "/puzzles/951/", "/puzzles/play/", "/puzzles/", "/puzzles/offline/"),
    *("/help/", "/cards/counter/", "/cards/counter/?ships=sa05+sa13+na27+sb36"),
    *("/cards/", "/cards/deck/", "/cards/leaderboard/", "/players/Morgan/", "/account/"),
    *("/account/sign-in/", "/account/sign-up/", "/account/reset/", "/account/reset/sent/"),
    *("/account/reset/a/b/", "/account/setup/used/", "/account/resume/unknown/"),
)


def of_member(member):
    """The addresses to look at as this member, who is then waiting to confirm a new address."""
    member.pending_email = "new@example.com"
    member.save()
    account = ("", "email/", "email/confirm/old/", "password/", "delete/")
    return [*(f"/account/{page}" for page in account), confirm_path(member), "/cards/"]


def visit_all(client):
    """Play as this client, and return the addresses to look at."""
    games = [*_puzzles(client), *_tools(client), *_matches(client), *tactics.visit(client)]
    return [*PLAIN, *games, *rooms.visit(client), *classes.visit(client), *boxes.visit(client)]


def _puzzles(client):
    solved, hinted, shown = (Challenge.objects.get(number=n) for n in (1, 80, 3))
    shelf = Collection.objects.create(title="1–3")
    shelf.entries.create(challenge=solved, position=1)
    for laid in solved.solution:
        client.post("/puzzles/1/lay/", laid)
    for action in ("hint", "hint"):
        client.post(f"{hinted.get_absolute_url()}{action}/")
        client.post(f"/puzzles/911/{action}/")
    client.post("/puzzles/3/lay/", shown.solution[0])
    for action in ("check", "solution"):
        client.post(f"/puzzles/3/{action}/")
    walk = "/puzzles/3/solution/"
    return [
        "/puzzles/1/",
        "/puzzles/80/",
        "/puzzles/911/",
        "/puzzles/3/",
        walk,
        f"{walk}?step=1",
        shelf.get_absolute_url(),
    ]


def _tools(client):
    """Marks on a trial, each kind of pencil in hand, and a daily that another has solved too."""
    url, marked = "/puzzles/6/", Challenge.objects.get(number=6)
    outlined, tried, under = marked.solution[:3]
    cell = min(marked.puzzle.tileset.pieces(read_laid(under)))
    client.post(url + "lay/", outlined | {"pencil": "outline"})
    for note in ("pirate", "east_west"):
        client.post(url + "mark/", {"at": cell.name, "mark": note})
    client.post(url + "try/")
    client.post(url + "lay/", tried)
    today = daily(day=timezone.localdate())
    for solver in (Client(), client):
        for laid in today.solution:
            solver.post("/puzzles/daily/lay/", laid)
    return [url + "?pencil=navy", url + "?pencil=outline", "/puzzles/daily/"]


def _matches(client):
    reviewed = f"{reviewed_match(client).url}replay/?at={BLUNDER_AT}"
    going, over, stopped = (Game(host=client, time="10+20") for _ in range(3))
    list(going.play_out(Random(1), 30))
    list(over.play_out(Random(1)))
    for action, data in [("draw", {}), ("say", {"phrase": "luck"})]:
        (going.north if going.south is client else going.south).post(f"{going.url}{action}/", data)
    client.post(stopped.url + "resign/")
    client.post(over.url + "replay/")
    withdrawn = client.post("/cards/new/").url
    client.post(withdrawn + "abort/")
    (stopped.north if stopped.south is client else stopped.south).post(stopped.url + "rematch/")
    paying = Game(
        dealt(south=["S01", "S02", "S06", "S04"], fleets=({"b1": ("S03", 1)}, {})), host=client
    )
    _hand_south_to(client, paying.url)
    advised = client.post("/cards/new/", {"opponent": "cadet"}).url
    _hand_south_to(client, advised)
    client.post(advised + "advice/")
    client.post(client.post("/cards/new/", {"opponent": "fair"}).url + "resign/")
    return [
        advised,
        *(reviewed, reviewed + "&played", "/cards/guide/", "/cards/guide/2/"),
        "/cards/guide/2/?answer",
        *(going.url, going.url + "log/", over.url, over.url + "replay/?at=30", stopped.url),
        withdrawn,
        paying.url + "?draft=card:S04+own:c1+card:S01",
        *(client.post("/cards/new/", {"opponent": one}).url for one in ("friend", "lesson")),
        *(Client().post("/cards/new/", {"opponent": "anyone"}).url, Game().url),
    ]


def _hand_south_to(client, url):
    if client.get(url + "view.json").json()["seat"] != "south":
        row = Match.objects.filter(code=url.split("/")[2])
        row.update(south=row.get().north, north=row.get().south, bot_due=None)
