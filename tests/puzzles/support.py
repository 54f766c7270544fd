import json

from puzzles.selectors.reasoning import fill
from puzzles.services.catalogue import store
from tests.support import HTMX, vectors

URL = "/puzzles/1/"


def post(client, action, data=None, url=URL):
    return client.post(f"{url}{action}/", data, headers=HTMX)


def progress(client, url=URL):
    return client.get(url + "progress.json").json()


def lay_all(client, placement, url=URL):
    return [post(client, "lay", laid, url) for laid in placement][-1]


ADMIN = "/admin/puzzles/challenge/"


def case_with(count, skip=0):
    classic = (case for case in vectors("solve") if case["tileset"] == "classic")
    return [case for case in classic if case["expected"].get("count") == count][skip]


def case(skip=0, count=1, **labels):
    return {
        key: value for key, value in case_with(count, skip).items() if key != "expected"
    } | labels


def lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def board_of(case, laid=()):
    data = {"mode": case["mode"], "laid": [*case["islands"], *laid], "clues": case.get("clues")}
    return json.dumps(data)


def form(case, **changes):
    return {"board": board_of(case), "status": "published"} | changes


def save_challenge(*, challenge, puzzle):
    fill(challenge, puzzle)
    store(challenge=challenge)
