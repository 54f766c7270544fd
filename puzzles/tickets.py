"""The server's word that it has handed a board to a device, which may then play it for days."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.utils import timezone

SALT = "puzzles.ticket"


class Ticket(NamedTuple):
    fingerprint: str
    day: date | None  # whose daily it was
    issued_at: datetime  # no solve of it is dated earlier


def issue(fingerprint: str, day: date | None) -> str:
    return Signer(salt=SALT).sign(f"{fingerprint} {day or ''} {timezone.now().timestamp():.0f}")


def read(text: str) -> Ticket | None:
    """None if this site did not sign it, as after a change of its key."""
    try:
        fingerprint, day, seconds = Signer(salt=SALT).unsign(text).split(" ")
    except BadSignature:
        return None
    issued_at = datetime.fromtimestamp(int(seconds), UTC)
    return Ticket(fingerprint, date.fromisoformat(day) if day else None, issued_at)
