"""A device is not a person. A sitting is one person's time at it.

Pages and cookies name their sitting, so that what one person left open is not taken for the next
one's. It lasts through a guest's first move, and through a sign-in that keeps their play.
"""

from secrets import token_urlsafe

from django.contrib.auth import logout
from django.db.models import QuerySet
from django.http import HttpRequest

from crossfire_site.hosting.throttles import address_of, count

from .models import Player

SITTING = "sitting"
"""The session's key for it, and the form field that names it."""
MERGED_GUEST = "merged_guest"
"""The session's key for the guest whom this sitting's player was, before a merge."""
EARLIER_GUESTS = "earlier_guests"
MAX_EARLIER_GUESTS = 5


def sitting_of(request: HttpRequest) -> str:
    return own_sittings(request)[0]


def own_sittings(request: HttpRequest) -> list[str]:
    """A member also answers for what they began before they signed in."""
    # First, since finding the user ends a session that a new password has outdated.
    member = request.user.pk if hasattr(request, "user") else None
    sitting = str(request.session.get(SITTING, ""))
    return [f"{sitting}.{member}", sitting] if member else [sitting]


def begin_sitting(request: HttpRequest) -> None:
    request.session[SITTING] = token_urlsafe(9)
    request.session.pop(MERGED_GUEST, None)


def hand_over(request: HttpRequest) -> None:
    """The device is now nobody's."""
    earlier = request.session.get(EARLIER_GUESTS, [])
    if request.session.is_empty():  # it is about to be stored, as a new guest's would be
        count("guests", address_of(request))
    logout(request)
    request.session[EARLIER_GUESTS] = earlier
    begin_sitting(request)


def set_aside(request: HttpRequest, guest: Player) -> None:
    """A browser is all that knows a guest, so it keeps a way back to them, for when they ask."""
    others = [pk for pk in request.session.get(EARLIER_GUESTS, []) if pk != guest.pk]
    request.session[EARLIER_GUESTS] = [*others, guest.pk][-MAX_EARLIER_GUESTS:]


def earlier_guests(request: HttpRequest) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=request.session.get(EARLIER_GUESTS, [])).order_by("pk")


def forget_earlier_guests(request: HttpRequest, *keys: int) -> None:
    earlier = request.session.get(EARLIER_GUESTS, [])
    request.session[EARLIER_GUESTS] = [pk for pk in earlier if pk not in keys]
