from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template import Library
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

register = Library()


@register.simple_tag
def kept(template: str, **values: Hashable) -> str:
    """Like `include … only`, but remembered. It sees only its key, so it is never stale."""
    return _rendered(template, get_language(), *values.items())


@register.simple_tag
def kept_each(template: str, **named: Iterable[Hashable]) -> str:
    """`kept` for each item of one list, at a fraction of the cost of a template's own loop."""
    [(name, items)] = named.items()
    language = get_language()
    return mark_safe("".join(_rendered(template, language, (name, item)) for item in items))


@lru_cache(maxsize=8192)
def _rendered(template: str, language: str, *values: tuple[str, Hashable]) -> str:
    return render_to_string(template, dict(values))
