from typing import Any

from django import template

from crossfire_site.accounts.visitors import session_guest
from crossfire_site.rooms.models import Place

MAX_NICKNAMES = 3

register = template.Library()


@register.inclusion_tag("accounts/whose_guest.html", takes_context=True)
def whose_guest(context: template.Context) -> dict[str, Any]:
    """A sign-in's question. A nickname hints at a shared device, so then no answer is suggested."""
    request = context["request"]
    guest = session_guest(request)
    if guest is None or guest.is_pupil:
        return {}
    places = Place.objects.filter(player=guest).exclude(status=Place.Status.REMOVED)
    nicknames = list(dict.fromkeys(places.order_by("-pk").values_list("name", flat=True)))
    answer = request.POST.get("guest") or ("" if nicknames else "mine")
    return {"is_asked": True, "nicknames": nicknames[:MAX_NICKNAMES], "answer": answer}
