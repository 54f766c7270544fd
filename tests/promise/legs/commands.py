"""The commands that read and print files."""

import json
import shutil

from tests.promise.legs.armada import PLAIN_DECK, RECORD
from tests.support import DATA

CHALLENGE = {
    "tileset": "classic",
    "mode": "war",
    "islands": [{"tile": "I1", "at": "c1", "turn": 1}, {"tile": "I2", "at": "a5", "turn": 0}],
    "clues": {"navy": [], "pirate": ["b1", "e4"]},
}
"""The reasoning for it marks cells, headings and outlines."""

AMONG = {
    "tileset": {
        "width": 3,
        "height": 3,
        "tiles": {"I": ["^"], "A": ["~", "P"], "B": ["p.", "~~"], "C": ["~~", ".N"]},
    },
    "mode": "war",
    "islands": [{"tile": "I", "at": "c3", "turn": 0}],
    "clues": {"pirate": ["c2"]},
}
"""The reasoning for it finds that a ship is on one of several cells."""

GAME = json.loads(RECORD)
OPENING = json.dumps(GAME | {"steps": GAME["steps"][:3]})


def answers(site):
    challenge = json.dumps(CHALLENGE)
    (site.folder / "challenge.json").write_text(challenge, encoding="utf-16")
    solved = site.run("solve challenge.json --limit 2 --json")
    [placement] = json.loads(solved)["solutions"]
    site.run("solve -", challenge)
    site.run("solve - --json", f"{{}}\n{challenge}\n", when="one bad line")
    site.run("solve - --json", challenge.encode("utf-16"), when="UTF-16 on a pipe")
    site.run("judge - --json", json.dumps(CHALLENGE | {"placement": placement}))
    for when, tiles in [("one tile", placement[:1]), ("a tile twice", placement[:1] * 2)]:
        site.run("judge - --json", json.dumps(CHALLENGE | {"placement": tiles}), when=when)
    site.run("explain - --json", challenge)
    site.run("explain -", challenge)
    site.run("replay - --json", OPENING, when="in play")
    site.run("replay - --json", RECORD, when="after the battle")
    site.run("replay - --json", json.dumps(GAME | {"steps": ["end"]}), when="an illegal step")
    for level in ("cadet", "captain"):
        site.run(f"bot_step - --level {level} --seed 1 --json", OPENING)
    site.run("bot_step - --level admiral", only_parses=True)


def later_answers(site):
    site.run("explain - --json", json.dumps(AMONG), when="a ship among cells")
    for level in ("ensign", "lieutenant", "commodore"):
        site.run(f"bot_step - --level {level}", only_parses=True)


def imports_and_exports(site):
    for name in ("challenges.jsonl", "deck.csv"):
        shutil.copy(DATA / "stored" / name, site.folder)
    site.run("import_challenges challenges.jsonl --dry-run")
    site.run("import_challenges challenges.jsonl --publish --replace")
    site.run("import_challenges -", "{}", when="a fault")
    site.run("export_challenges - --authored")
    site.run("export_challenges all.jsonl")
    site.run("import_deck - --publish --name plain", PLAIN_DECK)
    site.run("import_deck deck.csv --publish --name small")
    tidied = site.run("import_deck deck.csv --dry-run")
    site.facts.note("a deck file's header, with house rules", tidied.splitlines()[0])
    site.facts.note("a deck file's header", site.run("export_deck - --name plain").splitlines()[0])
    site.run("export_deck small.pdf --name small")
    site.facts.note("a printed deck", (site.folder / "small.pdf").read_bytes()[:4].decode())


def tools(site):
    """Those that work for minutes are only asked whether they take their arguments."""
    site.run("arena cadet random --games 2 --jobs 1")
    site.run("arena admiral captain --games 100", only_parses=True)
    site.run("arena greedy random", only_parses=True)
    site.run("balance --games 2000", only_parses=True)
    site.run("fit_forecast --games 2000", only_parses=True)
    site.run("invent_tileset bay 5", only_parses=True)
    site.run("build_campaign --seed 2", only_parses=True)
    for file in ("campaign", "strait", "ocean", "stock"):
        site.run(f"build_campaign {file}", only_parses=True)
    site.run("serve --host", only_parses=True)


def later_tools(site):
    site.run("arena ensign lieutenant", only_parses=True)
    site.run("arena admiral commodore", only_parses=True)
    site.run("arena old_admiral old_captain", only_parses=True)
    site.run("train", only_parses=True)
    site.run("mine_tactics --seed 1 --games 1200 --jobs 2", only_parses=True)
    site.run("serve --dev", only_parses=True)
