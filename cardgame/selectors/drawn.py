"""The card that a turn's last step drew, which its player may see before they pass the device."""

from ..engine.tactics import BLIND
from ..models import Match
from .positions import log_of


def card_just_drawn(match: Match) -> str | None:
    """Only while a shared device is covered."""
    last = next(iter(log_of(match, 1)), None) if match.is_covered else None
    if last is None or last.step.verb not in BLIND:
        return None
    return match.true_state().hands[last.seat][-1]
