"""Rules, cards and records, to and from their JSON values."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, fields
from itertools import chain, repeat
from typing import Any

from .cards import BATTLE, MAX_CARDS, Card, Power, Rules
from .errors import InvalidInput, quoted
from .record import Record
from .steps import GRAMMAR

FORMAT = 1
CARD_FIELDS = tuple(field.name for field in fields(Card))
WINNERS = ("south", "north")
RESULTS_OF_STOPS = {
    "resigned": WINNERS,
    "flag": WINNERS,
    "claimed": WINNERS,
    "agreed": ("draw",),
    "aborted": ("",),
}


def _strings(value: object, name: str) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise InvalidInput(
            "%(name)s must be a list of strings, not %(value)s", name=name, value=quoted(value)
        )
    return tuple(_string(item, f"{name}[{index}]") for index, item in enumerate(value))


def _string(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InvalidInput(
            "%(name)s must be a string, not %(value)s", name=name, value=quoted(value)
        )
    return value


def read_rules(value: object) -> Rules:
    """A number that the block leaves out keeps its usual value."""
    if not isinstance(value, dict):
        raise InvalidInput("rules must be an object, not %(value)s", value=quoted(value))
    given = {field.name: value[field.name] for field in fields(Rules) if field.name in value}
    try:
        if "exits" in given:
            given["exits"] = tuple(map(str.lower, _strings(given["exits"], "exits")))
        return Rules(**given)
    except InvalidInput as error:
        raise InvalidInput("%(where)s: %(cause)s", where="rules", cause=error) from None


def read_card(value: object) -> Card:
    if not isinstance(value, dict):
        raise InvalidInput("a card must be an object, not %(value)s", value=quoted(value))
    for name in CARD_FIELDS:
        if name not in value:
            raise InvalidInput('"%(name)s" is missing', name=name)
        if name in ("id", "name", "colour"):
            _string(value[name], name)
    if (power := str(value["power"]).lower()) not in tuple(Power):
        raise InvalidInput(
            "power %(value)s is not one of %(choices)s",
            value=quoted(value["power"]),
            choices=", ".join(Power),
        )
    lights = tuple(dict.fromkeys(map(str.upper, _strings(value["lights"], "lights"))))
    data = {name: value[name] for name in CARD_FIELDS}
    data |= {"colour": data["colour"].lower(), "power": Power(power), "lights": lights}
    return Card(**data)


def read_cards(value: object) -> tuple[Card, ...]:
    if not isinstance(value, list):
        raise InvalidInput("cards must be a list, not %(value)s", value=quoted(value))
    if len(value) > MAX_CARDS:
        raise InvalidInput(
            "cards: there are %(count)s, and at most %(most)s are allowed",
            count=len(value),
            most=MAX_CARDS,
        )
    cards = []
    for index, item in enumerate(value):
        try:
            cards.append(read_card(item))
        except InvalidInput as error:
            where = f"cards[{index}]"
            raise InvalidInput("%(where)s: %(cause)s", where=where, cause=error) from None
    return tuple(cards)


def read_record(value: object) -> Record:
    if not isinstance(value, dict):
        raise InvalidInput("a record must be an object, not %(value)s", value=quoted(value))
    for name in ("format", "cards", "pile"):
        if name not in value:
            raise InvalidInput('"%(name)s" is missing', name=name)
    if type(value["format"]) is not int or value["format"] != FORMAT:
        raise InvalidInput(
            "format must be %(format)s, not %(value)s", format=FORMAT, value=quoted(value["format"])
        )
    rules, cards = read_rules(value.get("rules", {})), read_cards(value["cards"])
    known = _id_reader([BATTLE, *(card.id for card in cards)])
    pile = tuple(map(known, _strings(value["pile"], "pile")))
    steps = _strings(value.get("steps", []), "steps")
    steps = tuple(_usual_case(step, known) for step in steps)
    try:
        stop, result = read_ending(value)
    except InvalidInput:  # the steps can be replayed all the same
        stop, result = "", ""
    return Record(rules, cards, pile, steps, stop, result)


def read_ending(record: dict[str, Any]) -> tuple[str, str]:
    """A record's `stop` and `result`, each empty if it has none."""
    stop, result = (str(record.get(key) or "").strip().lower() for key in ("stop", "result"))
    if not stop:
        return "", result if result in (*WINNERS, "draw") else ""
    if stop not in RESULTS_OF_STOPS:
        raise InvalidInput(
            "stop %(value)s is not one of %(choices)s",
            value=quoted(record["stop"]),
            choices=", ".join(RESULTS_OF_STOPS),
        )
    possible = RESULTS_OF_STOPS[stop]
    if not result and len(possible) == 1:
        return stop, possible[0]
    if result not in possible:
        raise InvalidInput(
            "with stop %(stop)s, result must be %(choices)s, not %(value)s",
            stop=quoted(stop),
            choices=" / ".join(quoted(one or None) for one in possible),
            value=quoted(record.get("result")),
        )
    return stop, result


def _id_reader(ids: list[str]) -> Callable[[str], str]:
    """Knows an id in any letter case, unless two differ in nothing else."""
    count = Counter(map(str.lower, ids))
    spelled = {card.lower(): card for card in ids if count[card.lower()] == 1}
    return lambda word: spelled.get(word.lower(), word)


def _usual_case(step: str, known: Callable[[str], str]) -> str:
    verb, *words = step.split() or [""]
    kinds = chain(GRAMMAR.get(verb.lower(), ()), repeat("card"))
    cased = (
        known(w) if kind == "card" else w.lower() for w, kind in zip(words, kinds, strict=False)
    )
    return " ".join((verb.lower(), *cased))


def write_rules(rules: Rules) -> dict[str, Any]:
    """The tie-break is left out when it is off, so stored rules and their digests still match."""
    written = asdict(rules) | {"exits": list(rules.exits)}
    if not rules.tie_break:
        del written["tie_break"]
    return written


def write_cards(cards: Iterable[Card]) -> list[dict[str, Any]]:
    """The cards in id order."""
    return [
        asdict(card) | {"power": card.power.value, "lights": list(card.lights)}
        for card in sorted(cards, key=lambda card: card.id)
    ]


def write_record(record: Record) -> dict[str, Any]:
    written = {
        "format": FORMAT,
        "rules": write_rules(record.rules),
        "cards": write_cards(record.cards),
        "pile": list(record.pile),
        "steps": list(record.steps),
    }
    if record.stop or record.result:
        written |= {"stop": record.stop or None, "result": record.result or None}
    return written
