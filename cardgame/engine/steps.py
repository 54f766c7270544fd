"""A step, and its one line of words."""

from typing import NamedTuple

from .errors import MalformedStep

OWN, ENEMY = "own", "enemy"

GRAMMAR = {
    "build": ("card", "target"),
    "draw": (),
    "end": (),
    "move": ("ship", "target"),
    "scout": ("ship",),
    "launch": ("ship", "card", "target"),
    "tow": ("ship", "source", "target"),
    "push": ("ship", "source", "target"),
    "recharge": ("ship", "side", "target"),
    "drain": ("ship", "target"),
    "salvage": ("ship",),
    "block": ("ship", "target"),
}
"""The words that follow each verb. A step that names a card goes on with its payment."""


class Step(NamedTuple):
    verb: str
    ship: str = ""  # the cell of the ship that takes the marker
    card: str = ""  # the card to build
    side: str = ""  # whose ship is recharged
    source: str = ""  # the cell of the ship that is towed or pushed
    target: str = ""
    payment: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Step":
        verb, *words = text.split() or [""]
        if verb not in GRAMMAR:
            raise MalformedStep(f"a step starts with one of {', '.join(GRAMMAR)}")
        fields = GRAMMAR[verb]
        if len(words) < len(fields) or (len(words) > len(fields) and "card" not in fields):
            raise MalformedStep(f"expected: {' '.join((verb, *map(str.upper, fields)))}")
        named = dict(zip(fields, words, strict=False))
        return cls(verb, **named, payment=tuple(words[len(fields) :]))

    @property
    def words(self) -> tuple[str, ...]:
        return (self.verb, *(getattr(self, name) for name in GRAMMAR[self.verb]), *self.payment)

    @property
    def on_enemy_grid(self) -> bool:
        """Whether `source` and `target` are the enemy's cells."""
        return self.verb in ("push", "drain", "block") or self.side == ENEMY

    @property
    def in_order(self) -> "Step":
        """With its payment sorted, as the legal steps are listed."""
        return self._replace(payment=tuple(sorted(self.payment)))

    def __str__(self) -> str:
        return " ".join(self.words)
