"""The file of tactics: a line with the rules and cards, then a line for each tactic.

It holds its own cards, so a change to the standard deck spoils none of them.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..bots.coach.ideas import Idea
from ..engine import notation
from ..engine.cards import Rules
from ..engine.record import Record
from .tactic import Kind, Tactic

FILE = Path(__file__).parent.parent / "data" / "tactics.jsonl"


def rules_for(kind: Kind, rules: Rules) -> Rules:
    """Taking the lead counts columns alone. The other kinds have the tie-break, as matches do."""
    return replace(rules, tie_break=kind is not Kind.LEAD)


def write_tactics(tactics: Sequence[Tactic]) -> Iterator[str]:
    record = notation.write_record(tactics[0].record)
    yield json.dumps({name: record[name] for name in ("format", "rules", "cards")})
    for tactic in tactics:
        line = {
            "key": tactic.key,
            "solution": tactic.solution,
            "ideas": tactic.ideas,
            "pile": tactic.record.pile,
            "steps": tactic.record.steps,
        }
        if tactic.kind is not Kind.LEAD:
            line = {"kind": tactic.kind, **line}
        yield json.dumps(line)


def read_tactics(text: str) -> tuple[Tactic, ...]:
    """Trusts its input: only for what `write_tactics` wrote."""
    equipment, *lines = map(json.loads, text.splitlines())
    rules = notation.read_rules(equipment["rules"])
    cards = notation.read_cards(equipment["cards"])
    tactics = []
    for number, line in enumerate(lines, 1):
        kind = Kind(line.get("kind", Kind.LEAD))
        record = Record(rules_for(kind, rules), cards, tuple(line["pile"]), tuple(line["steps"]))
        solution, ideas = tuple(line["solution"]), tuple(map(Idea, line["ideas"]))
        tactics.append(Tactic(number, line["key"], record, solution, kind, ideas))
    return tuple(tactics)


@cache
def shipped() -> tuple[Tactic, ...]:
    return read_tactics(FILE.read_text(encoding="utf-8"))
