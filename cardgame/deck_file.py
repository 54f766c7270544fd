"""A deck as a CSV file: a card to a row, and any house rules in a column of their own."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from crossfire_site.core.imports import Rejected, check_size, in_field, is_plain_text, on_line
from crossfire_site.core.numbers import whole_number
from crossfire_site.core.spreadsheets import read_csv, write_csv

from .engine import notation
from .engine.cards import MAX_CARDS, MAX_COLOURS, Card, Power, Rules, check_deck
from .engine.errors import InvalidInput, quoted
from .engine.notation import CARD_FIELDS

MAX_BYTES = 1_000_000
LONGEST_NAME = 40
MAX_PIECES = 999
"""Of markers, or of blank cards."""

RULES = "rules"
SWITCHES = {
    **dict.fromkeys(("on", "true", "yes", "1", "oui", "vrai"), True),
    **dict.fromkeys(("off", "false", "no", "0", "non", "faux"), False),
}
PLAIN_CARD = Card("A", "A", "amber", 0, 0, 0, Power.SCOUT, ())


@dataclass
class DeckFile:
    rules: Rules
    cards: tuple[Card, ...]
    notices: Sequence[str] = ()

    @property
    def canonical(self) -> str:
        rows = [
            list((card | {"lights": " ".join(card["lights"])}).values())
            for card in notation.write_cards(self.cards)
        ]
        if not (rules := _write_rules(self.rules)):
            return write_csv([CARD_FIELDS, *rows])
        ruled = ([*row, "" if index else rules] for index, row in enumerate(rows))
        return write_csv([(*CARD_FIELDS, RULES), *ruled])


def _write_rules(rules: Rules) -> str:
    usual = notation.write_rules(Rules())
    return " ".join(
        f"{name}={_write_rule(name, value)}"
        for name, value in notation.write_rules(rules).items()
        if value != usual.get(name)
    )


def _write_rule(name: str, value: Any) -> str:
    if name == "tie_break":
        return "on" if value else "off"
    return "".join(value) if name == "exits" else str(value)


def _read_rule(name: str, value: str) -> object:
    if name == "exits":
        return list(value)
    if name != "tie_break":
        return whole_number(value)
    if value not in SWITCHES:
        raise InvalidInput("rules: tie_break must be on or off, not %(value)s", value=quoted(value))
    return SWITCHES[value]


def _read_rules(text: str) -> Rules:
    given: dict[str, Any] = {}
    for word in re.sub(r"\s*=\s*", "=", text.lower()).split():
        name, _sign, value = word.partition("=")
        if name not in asdict(Rules()):
            raise InvalidInput(
                "rules: %(value)s is not a rule like columns=6 or exits=bcd", value=quoted(word)
            )
        given[name] = _read_rule(name, value)
    rules = notation.read_rules(given)
    if max(rules.markers, rules.blanks) > MAX_PIECES:
        raise InvalidInput("rules: markers and blanks may be at most %(most)s", most=MAX_PIECES)
    return rules


def _words(text: str) -> str:
    if not text:
        raise InvalidInput("it is empty")
    if len(text) > LONGEST_NAME or not is_plain_text(text):
        raise InvalidInput("it must be one line of at most %(most)s characters", most=LONGEST_NAME)
    return text


_CELL_READERS: dict[str, Callable[[str], object]] = {
    "name": _words,
    "colour": _words,
    "lights": lambda text: re.findall(r"[^\s,;/|]+", text),
    **dict.fromkeys(("cost", "firepower", "energy"), whole_number),
}


def read_row(cells: dict[str, str]) -> tuple[Card | None, dict[str, str]]:
    """The card, or else the fault of each field that has one."""
    [plain], faults = notation.write_cards([PLAIN_CARD]), {}
    card = PLAIN_CARD
    for name in CARD_FIELDS:
        try:
            value = _CELL_READERS.get(name, str)(cells.get(name, ""))
            card = replace(card, **{name: getattr(notation.read_card(plain | {name: value}), name)})
        except InvalidInput as error:
            faults[name] = error.worded(_).removeprefix(f"{name} ")
    return None if faults else card, faults


def read_deck(content: bytes) -> DeckFile:
    check_size(content, MAX_BYTES)
    faults: list[str] = []
    cards: dict[int, Card] = {}
    ruled: dict[Rules, int] = {}
    unknown: set[str] = set()
    for count, (line, cells) in enumerate(read_csv(content, CARD_FIELDS, faults), 1):
        if count > MAX_CARDS:
            raise Rejected(_("A deck may have at most %(most)s cards.") % {"most": MAX_CARDS})
        card, wrong = read_row(cells)
        faults += (on_line(line, in_field(name, fault)) for name, fault in wrong.items())
        cards |= {line: card} if card else {}
        unknown |= {name for name, cell in cells.items() if cell} - {*CARD_FIELDS, RULES}
        try:
            if cells.get(RULES):
                ruled.setdefault(_read_rules(cells[RULES]), line)
        except InvalidInput as error:
            faults.append(on_line(line, error.worded(_)))
    rules = next(iter(ruled), Rules())
    faults += (
        on_line(line, _("rules: an earlier line gives others")) for line in [*ruled.values()][1:]
    )
    faults += _clashes(rules, cards)
    if faults or (faults := deck_faults(rules, list(cards.values()))):
        raise Rejected(*faults)
    notices = [
        _("The column “%(name).40s” is ignored.") % {"name": name} for name in sorted(unknown)
    ]
    return DeckFile(rules, tuple(sorted(cards.values(), key=lambda card: card.id)), notices)


def _clashes(rules: Rules, cards: dict[int, Card]) -> list[str]:
    faults, lines, colours = [], dict[str, int](), set[str]()
    for line, card in cards.items():
        if lines.setdefault(card.id, line) != line:
            faults.append(
                on_line(line, _("id: line %(line)s has it too") % {"line": lines[card.id]})
            )
        if card.cost >= rules.hand_limit:
            faults.append(on_line(line, _("cost: it must be less than the hand limit")))
        if card.colour not in colours and len(colours) >= MAX_COLOURS:
            faults.append(on_line(line, _("colour: a deck may have only eight")))
        colours.add(card.colour)
    return faults


def deck_faults(rules: Rules, cards: Sequence[Card]) -> list[str]:
    """Beyond what a record needs, a deck must outlast its deal."""
    if len(cards) <= 2 * rules.opening_hand:
        text = _("The deck needs at least %(least)s cards, and has %(count)s.")
        return [text % {"least": 2 * rules.opening_hand + 1, "count": len(cards)}]
    if dear := [card.name for card in cards if card.cost >= rules.hand_limit]:
        text = _("A card must cost less than the hand limit, and these do not: %(cards)s.")
        return [text % {"cards": ", ".join(dear)}]
    try:
        check_deck(rules, cards)
    except InvalidInput as error:
        return [_("This deck cannot be played: %(cause)s.") % {"cause": error.worded(_)}]
    return []
