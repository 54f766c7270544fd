from django import template
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from .. import forms
from ..presenters.play import Movable
from ..presenters.tray import Slot, slots
from ..selectors.challenges import published
from ..words import clock

register = template.Library()
register.filter(clock)


@register.simple_tag
def has_collections() -> bool:
    return published().filter(entries__isnull=False).exists()


@register.simple_tag
def filter_query(request: HttpRequest) -> str:
    """This page's size, mode and level, for a link to another page that has them too."""
    query = urlencode(forms.given_filters(request.GET))
    return query and f"?{query}"


@register.simple_tag
def filter_choices(query: str) -> dict[str, object]:
    """What the list's filters offer, and what a `filter_query` has chosen."""
    given = QueryDict(query.removeprefix("?"))
    choices = {"sizes": forms.SIZES, "modes": forms.MODES, "levels": forms.LEVELS}
    return {"given": given, "chosen": forms.read_filters(given), **choices}


@register.filter
def with_slots(movables: list[Movable]) -> list[tuple[Movable, Slot]]:
    return list(zip(movables, slots([movable.tile for movable in movables]), strict=True))
