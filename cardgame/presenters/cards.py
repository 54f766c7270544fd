"""A card as `cardgame/card.html` draws it."""

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple
from zlib import crc32

from django.utils.translation import gettext as _

from .. import words
from ..builtin import STANDARD_RULES
from ..engine.cards import LIGHTS, MAX_COLOURS, Card, Rules

RIGS = 4
SKIES = 6
TRIMS = "#fff3d1", "#f6c445", "#39405a", "#e8593f"

SMALLEST = 0.73
GROWTH = 0.03  # for each point of firepower, so that 9 fills the frame
MIDDLE = 60, 44

LONG_NAME = 9
TWO_LINE_NAME = 13


class Picture(NamedTuple):
    """Which parts of `art/ships.svg` make up a card's picture."""

    sky: str
    parts: tuple[str, ...]  # from back to front
    trim: str
    scale: float

    @property
    def transform(self) -> str:
        x, y = (middle * (1 - self.scale) for middle in MIDDLE)
        return f"matrix({self.scale:g} 0 0 {self.scale:g} {x:.1f} {y:.1f})"


def picture_of(card: Card, suit: int) -> Picture:
    """What the card's numbers leave open comes from its id, so that renaming it changes nothing."""
    trim, sky = divmod(crc32(card.id.encode()) % (len(TRIMS) * SKIES), SKIES)
    parts = (
        f"engine-{_engine(card.energy)}",
        f"hull-{suit}-{min(card.cost, RIGS - 1)}",
        f"guns-{card.firepower}",
        f"fitting-{card.power}",
    )
    return Picture(f"sky-{sky}", parts, TRIMS[trim], SMALLEST + GROWTH * card.firepower)


def _engine(energy: int) -> int:
    """A rudder, one screw or two."""
    if energy <= 2:
        return 0
    return 1 if energy <= 4 else 2


class Face(NamedTuple):
    card: Card
    suit: int  # which of the eight looks its colour has
    markers: int = 0
    upside_down: bool = False  # its owner sits across the table

    @property
    def name(self) -> str:
        return words.ship_name(self.card)

    @property
    def name_fit(self) -> str:
        """A class for a name that needs smaller letters, or a second line too."""
        length = len(self.name)
        if length >= TWO_LINE_NAME:
            return "long two-lines"
        return "long" if length >= LONG_NAME else ""

    @property
    def picture(self) -> Picture:
        return picture_of(self.card, self.suit)

    @property
    def power(self) -> words.PowerWords:
        return words.POWERS[self.card.power]

    @property
    def colour(self) -> str:
        return str(words.COLOURS.get(self.card.colour, self.card.colour))

    @property
    def lights(self) -> list[bool]:
        """Whether it can move each way on the viewer's screen, clockwise from up."""
        lit = [light in self.card.lights for light in LIGHTS]
        return lit[4:] + lit[:4] if self.upside_down else lit

    @property
    def pips(self) -> list[bool]:
        """One for each point of energy: true where a marker lies."""
        return [point < self.markers for point in range(self.card.energy)]

    @property
    def description(self) -> str:
        return _(
            "%(name)s, %(colour)s. Firepower %(firepower)s, cost %(cost)s, "
            "%(left)s of %(energy)s energy left. Lights: %(ways)s. %(power)s: %(effect)s"
        ) % {
            "name": self.name,
            "ways": ", ".join(map(str, compress(words.WAYS, self.lights))) or _("none"),
            "colour": self.colour,
            "firepower": self.card.firepower,
            "cost": self.card.cost,
            "left": self.card.energy - self.markers,
            "energy": self.card.energy,
            "power": self.power.name,
            "effect": self.power.effect,
        }


def faces(cards: Iterable[Card]) -> dict[str, Face]:
    """By id. The standard colours keep their looks, and any others share out the rest."""
    deck = list(cards)
    colours = {card.colour for card in deck}
    suits = {colour: suit for suit, colour in enumerate(words.COLOURS) if colour in colours}
    spare = [suit for suit in range(MAX_COLOURS) if suit not in suits.values()]
    suits |= zip(sorted(colours - suits.keys()), reversed(spare), strict=False)
    return {card.id: Face(card, suits[card.colour]) for card in deck}


def rule_lines(rules: Rules) -> list[str]:
    values = vars(rules) | {
        "exits": ", ".join(rules.exits),
        "tie_break": _("yes") if rules.tie_break else _("no"),
    }
    return [
        _("%(rule)s: %(value)s") % {"rule": said, "value": values[name]}
        for name, said in words.RULES.items()
    ]


def house_rules(rules: Rules) -> list[str]:
    """Those that differ from the usual ones."""
    usual = rule_lines(STANDARD_RULES)
    return [line for line in rule_lines(rules) if line not in usual]
