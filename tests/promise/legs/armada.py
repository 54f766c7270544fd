"""Armada's routes."""

import json

from tests.support import DATA, HTMX, eventually

PLAIN_DECK = "id,name,colour,cost,firepower,energy,power,lights\n" + "".join(
    f"S{number},Ship {number},amber,0,1,3,tow,F L R\n" for number in range(10, 40)
)
"""Its cards are all alike, so the deal changes nothing in the walk."""

RECORD = (DATA / "stored" / "record.json").read_bytes()
"""A whole game, with a discard and a blocked cell at its end."""


class Match:
    """The guest joins the host's."""

    def __init__(self, url, host, guest):
        self.url = url
        guest.post(url + "join/")
        is_south = host.read(url + "view.json")["seat"] == "south"
        self.south, self.north = (host, guest) if is_south else (guest, host)

    def open(self):
        """Each has a turn, so that the match can be won and lost."""
        build(self.south, self.url)
        build(self.north, self.url)
        return self


def plain_match(site, host=None, **terms):
    host = host or site.visitor()
    url = host.go("/cards/new/", {"opponent": "friend", "deck": "plain"} | terms)
    return Match(url, host, site.visitor())


def build(player, table):
    """A ship on the first exit that can take one."""
    view = player.read(table + "view.json")
    builds = [step for step in view["legal"] if step.startswith("build")]
    step = min(builds or view["legal"], key=lambda step: step.split()[2:])
    player.post(table + "step/", {"number": view["number"], "step": step})


def pages(site):
    guest = site.visitor()
    for page in ("/cards/", "/cards/deck/", "/cards/leaderboard/", "/rules/cards/"):
        guest.get(page)
    guest.listen("/cards/events")


def paper(site):
    guest = site.visitor()
    guest.get("/cards/deck/?deck=plain")
    guest.get("/cards/deck/?deck=none", when="unknown")
    guest.get("/cards/deck.pdf?deck=small&paper=letter")
    guest.get("/cards/deck.pdf?deck=none", when="unknown")
    guest.get("/cards/deck.pdf?paper=a0", when="unknown")
    guest.get("/cards/counter/?deck=standard&ships=sa05+nb13&tie_break=on")
    guest.get("/cards/counter/?ships=sz05", when="off the grid")
    guest.get("/players/ADMIN/", when="in another case")


def friendly_match(site):
    host, watcher = site.member, site.visitor()
    url = host.go("/cards/new/", {"opponent": "friend", "deck": "plain", "time": "5+10"})
    host.get(url + "view.json", when="waiting")
    host.post(url + "step/", {"number": 0, "step": "draw"}, when="waiting")
    match = Match(url, host, site.visitor()).open()
    south, north = match.south, match.north
    watcher.post(url + "join/", when="no free seat")
    watcher.post(url + "step/", {"number": 2, "step": "end"}, when="no seat")
    watcher.post(url + "resign/", when="no seat")
    south.post(url + "step/", {"number": 1, "step": "end"}, when="stale")
    south.post(url + "step/", {"number": 2, "step": "move e1 a3"}, when="illegal")
    south.post(url + "step/", {"step": "end"}, when="no number")
    north.post(url + "step/", {"number": 2, "step": "end"}, when="out of turn")
    south.post(url + "step/", {"number": 2, "step": "move b1 b2"}, when="htmx", headers=HTMX)
    south.get(url + "view.json", when="the mover")
    watcher.get(url + "view.json", when="a spectator")
    for part in ("", "log/", "deck/", "deck.json"):
        south.get(url + part)
    south.listen(url + "events")
    for phrase in ("luck", "nice", "oops", "moment", "thanks"):
        south.post(url + "say/", {"phrase": phrase}, when=phrase)
    south.post(url + "say/", {"phrase": "rude"}, when="unknown")
    north.post(url + "here/")
    site.facts.note("an opponent who is there", south.post(url + "here/").json()["opponent"])
    south.post(url + "here/", {"leaving": 1})
    south.post(url + "claim/", when="too early")
    south.post(url + "abort/", when="too late")
    south.get(url + "record.json", when="in play")
    north.post(url + "resign/")
    north.post(url + "resign/", when="over")
    south.post(url + "step/", {"number": 3, "step": "end"}, when="over")
    south.get(url + "view.json", when="resigned")
    south.get(url + "record.json", when="resigned")
    south.post(url + "replay/")


def offers(site):
    match = plain_match(site).open()
    url, south, north = match.url, match.south, match.north
    south.post(url + "rematch/", when="in play")
    south.post(url + "takeback/", when="a build")
    south.send("POST", url + "step/", {"number": 2, "step": "move b1 b2"})
    south.post(url + "takeback/")
    north.get(url + "view.json", when="a takeback is asked for")
    north.post(url + "decline/")
    north.get(url + "view.json", when="declined")
    south.post(url + "draw/")
    north.post(url + "draw/")
    north.get(url + "view.json", when="agreed")
    north.get(url + "record.json", when="agreed")
    south.post(url + "rematch/")
    again = north.go(url + "rematch/")
    north.post(again + "abort/")
    north.get(again + "view.json", when="aborted")
    north.get(again + "record.json", when="aborted")


def numbered_offers(site):
    match = plain_match(site, tie_break="off").open()
    url, south, north = match.url, match.south, match.north
    south.post(url + "draw/", {"ask": 2})
    offer = north.get(url + "view.json", when="a draw is offered").json()["offer_id"]
    north.post(url + "draw/", {"offer": offer + 1}, when="stale")
    north.post(url + "decline/", {"offer": "first"}, when="no number")
    north.post(url + "decline/", {"offer": offer})
    north.post(url + "here/", {"seconds": 90})
    south.post(url + "advice/", when="against a person")
    south.post(url + "retry/", {"at": 0}, when="in play")


def other_opponents(site):
    guest = site.visitor()
    guest.go("/cards/new/", {"opponent": "lesson"}, when="lesson")
    for level in ("admiral", "captain", "cadet"):
        table = guest.go("/cards/new/", {"opponent": level, "deck": "plain"}, when=level)
        guest.post(table + "abort/")
    for time in ("5+10", "10+20", "1d", "3d"):
        table = guest.go("/cards/new/", {"opponent": "anyone", "time": time}, when=time)
        guest.post(table + "abort/")
    guest.post("/cards/new/", {"opponent": "friend", "deck": "none"}, when="unknown")
    table = against_a_bot(guest)
    site.facts.note("manage.py work bots", "plays the bots")
    guest.post(table + "draw/", when="against a bot")


def against_a_bot(player):
    """A match in which the player is to move, and the bot has had a turn."""
    table = player.go("/cards/new/", {"opponent": "cadet", "deck": "plain"}, when="cadet")
    eventually(lambda: player.read(table + "view.json")["legal"])
    build(player, table)
    eventually(lambda: player.read(table + "view.json")["legal"])
    return table


def coaching(site):
    player = site.member
    for level in ("ensign", "lieutenant", "commodore"):
        table = player.go("/cards/new/", {"opponent": level, "deck": "plain"}, when=level)
        player.post(table + "abort/")
    match = plain_match(site, player, tie_break="on").open()
    player.post(match.url + "resign/")
    player.get(match.url + "replay/?at=0&frames")
    player.post(match.url + "retry/", {"at": 99}, when="no turn starts there")
    table = player.go(match.url + "retry/", {"at": 0})
    player.post(table + "advice/", {"number": 0})
    player.get(table + "view.json", when="advised")


def pass_and_play(site):
    player = site.visitor()
    table = player.go("/cards/new/", {"opponent": "shared", "deck": "plain"}, when="shared")
    player.post(table + "join/", {"number": 0})
    build(player, table)
    player.get(table + "view.json", when="covered")
    player.post(table + "step/", {"number": 1, "step": "draw"}, when="covered")
    player.post(table + "join/", {"number": 1})
    player.get(table + "view.json", when="uncovered")


def upload(site):
    guest = site.visitor()
    replay = guest.go("/cards/upload/", files={"record": RECORD})
    guest.get(replay + "?at=9")
    guest.get(replay + "?at=9&better")
    guest.get(replay.replace("replay/", "view.json"), when="after the battle")
    guest.get(replay.replace("replay/", "record.json"), when="after the battle")
    guest.post("/cards/upload/", when="no record", files={"record": b"{}"})


def tactics(site):
    player, url = site.member, "/cards/tactics/1/"
    player.get("/cards/tactics/")
    player.get(url)
    record = player.get(url + "record.json").json()
    position = json.loads(site.run_unnoted("replay - --json", json.dumps(record))["out"])
    player.post(url + "step/", {"step": "move a1 e3"}, when="illegal")
    player.post(url + "hint/")
    player.post(url + "hint/", {"hint": "ship"})
    player.post(url + "solution/")
    player.post(url + "restart/")
    move = next(step for step in position["legal"] if step.startswith("move"))
    player.post(url + "step/", {"step": move})
