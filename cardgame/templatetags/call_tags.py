from django.template import Context, Library

from ..presenters.calls import Calls
from ..views.calls import calls_for

register = Library()


@register.simple_tag(takes_context=True)
def match_calls(context: Context) -> Calls | None:
    """Nothing for a visitor with no player. An error's page has no request."""
    if (request := context.get("request")) is None:
        return None
    return calls_for(request, at=context.get("at_table") or "")
