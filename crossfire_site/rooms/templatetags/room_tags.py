from datetime import timedelta

from django.template import Library

register = Library()


@register.filter
def halves(points: float) -> str:
    """As a tournament's table writes them: 2½."""
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def duration(seconds: float) -> timedelta:
    return timedelta(seconds=seconds)
