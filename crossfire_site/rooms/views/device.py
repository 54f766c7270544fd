"""Passing a device from one person to the next."""

from django.http import HttpRequest

from crossfire_site.accounts import sittings
from crossfire_site.accounts.visitors import session_guest

from ..selectors.rooms import has_more_than_places


def make_way(request: HttpRequest) -> None:
    """The device is now nobody's. A guest is kept in reach if no code would bring them back."""
    guest = session_guest(request)
    if guest and not guest.is_pupil and has_more_than_places(guest):
        sittings.set_aside(request, guest)
    sittings.hand_over(request)
