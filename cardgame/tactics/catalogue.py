"""The file of tactics: a line with the rules and cards, then a line for each tactic.

It holds its own cards, so a change to the standard deck spoils none of them.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ..engine import notation
from ..engine.record import Record
from .tactic import Tactic

FILE = Path(__file__).parent.parent / "data" / "tactics.jsonl"


def write_tactics(tactics: Sequence[Tactic]) -> Iterator[str]:
    record = notation.write_record(tactics[0].record)
    yield json.dumps({name: record[name] for name in ("format", "rules", "cards")})
    for tactic in tactics:
        line = {
            "key": tactic.key,
            "solution": tactic.solution,
            "pile": tactic.record.pile,
            "steps": tactic.record.steps,
        }
        yield json.dumps(line)


def read_tactics(text: str) -> tuple[Tactic, ...]:
    """Trusts its input: only for what `write_tactics` wrote."""
    equipment, *lines = map(json.loads, text.splitlines())
    rules = notation.read_rules(equipment["rules"])
    cards = notation.read_cards(equipment["cards"])
    tactics = []
    for number, line in enumerate(lines, 1):
        record = Record(rules, cards, tuple(line["pile"]), tuple(line["steps"]))
        tactics.append(Tactic(number, line["key"], record, tuple(line["solution"])))
    return tuple(tactics)


@cache
def shipped() -> tuple[Tactic, ...]:
    return read_tactics(FILE.read_text(encoding="utf-8"))
