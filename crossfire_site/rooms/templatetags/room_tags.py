from datetime import timedelta
from typing import NamedTuple

from django.template import Context, Library

from ..models import Pupil, Tablet
from ..services.classes import tablets
from ..views.device import pupil_of, tablet_of

register = Library()


@register.filter
def halves(points: float) -> str:
    """As a tournament's table writes them: 2½."""
    whole, quarters = divmod(round(4 * points), 4)  # Sonneborn-Berger has quarters
    return f"{whole or ''}{' ¼½¾'[quarters]}" if quarters else str(whole)


@register.filter
def duration(seconds: float) -> timedelta:
    return timedelta(seconds=seconds)


@register.filter
def in_fours(code: str) -> str:
    """Easier for a child to copy."""
    return f"{code[:4]} {code[4:]}"


class Device(NamedTuple):
    pupil: Pupil | None
    tablet: Tablet | None
    idle_seconds: int = tablets.IDLE.seconds
    beat_seconds: int = tablets.BEAT.seconds


@register.simple_tag(takes_context=True)
def class_device(context: Context) -> Device | None:
    """Nothing, unless a pupil has the device or it is a class's. An error's page has no request."""
    if (request := context.get("request")) is None:
        return None
    pupil, tablet = pupil_of(request), tablet_of(request)
    return Device(pupil, tablet) if pupil or tablet else None
