from datetime import timedelta

from django.template import Library

register = Library()


@register.filter
def halves(points: float) -> str:
    """As a tournament's table writes them: 2½."""
    whole, quarters = divmod(round(4 * points), 4)  # Sonneborn-Berger has quarters
    return f"{whole or ''}{' ¼½¾'[quarters]}" if quarters else str(whole)


@register.filter
def duration(seconds: float) -> timedelta:
    return timedelta(seconds=seconds)
