"""What a site answered, as facts that hold whatever the keys, deals and times were.

Facts are kept by question. For `GET /cards/<>/view.json`, one is `.clocks.seconds[] is a number`.
"""

import json
import re
from collections import defaultdict

VARIABLES = [
    (r"<\w+>", "<>"),  # as the docs write one
    (r"^/cards/(?!(new|upload|tactics|deck|counter|leaderboard)/)[^/]+/", "/cards/<>/"),
    (r"^/rooms/(?!new/)[^/]+/", "/rooms/<>/"),
    (r"^/(box/sets|box/challenges|puzzles/fresh|players)/[^/]+/", r"/\1/<>/"),
    (r"/(back|organise|setup|editor)/[^/]+/$", r"/\1/<>/"),
    (r"/[\d-]+(?=/)", "/<>"),
]

WORDS = {
    *("format", "status", "outcome", "verdict", "stop", "of"),
    *("kind", "control", "content", "heading", "origin"),
}
"""The keys whose value is promised too, and not only its type."""

DATA_KEY = re.compile(r"[a-i][1-8]|[A-Z]\d?|\d+")
"""A key that is a cell, a tile or a number stands for all of its kind."""

TYPES = {str: "a string", int: "a number", float: "a number", list: "a list", dict: "an object"}


def route_of(url):
    """Its path, with `<>` for each part that varies."""
    path = re.split(r"[?#]", url)[0]
    for pattern, blank in VARIABLES:
        path = re.sub(pattern, blank, path)
    return path


def shape_of(value, path="."):
    """A fact for each key at any depth."""
    is_word = path.rpartition(".")[2] in WORDS and not isinstance(value, list | dict)
    if value is None or isinstance(value, bool) or is_word:
        yield f"{path} is {json.dumps(value)}"
    else:
        yield f"{path} is {TYPES[type(value)]}"
    if isinstance(value, list):
        for item in value:
            yield from shape_of(item, f"{path}[]")
    if isinstance(value, dict):
        for key, item in value.items():
            name = "*" if DATA_KEY.fullmatch(key) else key
            yield from shape_of(item, f"{path.removesuffix('.')}.{name}")


class Facts(defaultdict):
    def __init__(self):
        super().__init__(set)

    def note(self, question, *facts):
        self[question].update(map(str, facts))

    def lacks(self, promised):
        """Each promised fact that is not among these, after its question."""
        return [
            f"{question}: {fact}"
            for question, facts in promised.items()
            for fact in facts
            if fact not in self.get(question, ())
        ]

    def as_json(self):
        return json.dumps({one: sorted(self[one]) for one in sorted(self)}, indent=1) + "\n"
