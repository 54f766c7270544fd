from datetime import timedelta

from django import template

from ..selectors import published

register = template.Library()


@register.simple_tag
def has_collections() -> bool:
    return published().filter(entries__isnull=False).exists()


@register.filter
def clock(duration: timedelta | None) -> str:
    """As 4:05, or 1:04:05."""
    if duration is None:
        return "–"
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
