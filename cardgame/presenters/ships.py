"""Which parts of `art/ships.svg` make up a card's picture."""

from typing import NamedTuple
from zlib import crc32

from ..engine.cards import Card

RIGS = 4
SKIES = 6
TRIMS = "#fff3d1", "#f6c445", "#39405a", "#e8593f"

SMALLEST = 0.73
GROWTH = 0.03  # for each point of firepower, so that 9 fills the frame
MIDDLE = 60, 44


class Picture(NamedTuple):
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
