"""Who has a device, whether it is a class's tablet, and passing it from one person to the next."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from crossfire_site.accounts import sittings
from crossfire_site.accounts.open_forms import is_browsers_form
from crossfire_site.accounts.owners import has_left
from crossfire_site.accounts.visitors import GUEST, PUPIL_KEY, become_guest, session_guest
from crossfire_site.core.digests import digest
from crossfire_site.core.http import View

from ..models import Pupil, Tablet
from ..selectors.rooms import has_more_than_places
from ..services.classes import tablets
from ..services.guards import check_loses_no_class


def _tablet_cookie() -> str:
    return f"tablet_{settings.SESSION_COOKIE_NAME}"


def tablet_of(request: HttpRequest) -> Tablet | None:
    if not (secret := request.COOKIES.get(_tablet_cookie())):
        return None
    return Tablet.objects.filter(digest=digest(secret)).select_related("classroom").first()


def keep_tablet(request: HttpRequest, response: HttpResponse, secret: str = "") -> None:
    """Give it this secret, or else renew the one that it has."""
    response.set_cookie(
        _tablet_cookie(),
        secret or request.COOKIES[_tablet_cookie()],
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def pupil_of(request: HttpRequest) -> Pupil | None:
    if not (key := request.session.get(PUPIL_KEY)) or GUEST not in request.session:
        return None
    theirs = Pupil.objects.filter(player=request.session[GUEST], player__resume_key=key)
    return theirs.select_related("classroom").first()


def make_way(request: HttpRequest) -> None:
    """The device is now nobody's. A guest is kept in reach if no code would bring them back.

    A teacher never is, so a person, unlike a program, is stopped from losing a class that way.
    """
    guest = session_guest(request)
    if tablet_of(request):
        request.session.pop(sittings.EARLIER_GUESTS, None)
    elif guest and guest.classes.exists():
        if is_browsers_form(request):
            check_loses_no_class(guest)
    elif guest and not guest.is_pupil and has_more_than_places(guest):
        sittings.set_aside(request, guest)
    sittings.hand_over(request)


def become_pupil(request: HttpRequest, pupil: Pupil) -> None:
    if pupil_of(request) != pupil:
        make_way(request)
        become_guest(request, pupil.player)
    if tablet := tablet_of(request):
        tablets.note_session(tablet, request.session)


def device_middleware(get_response: View) -> View:
    """A tablet that was left asleep wakes as nobody's, as does a device that was left offline.

    Only a read is checked, since a match's step must not wait for the database to be noted.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET":
            tablet = tablet_of(request)
            was_left = (tablet is not None and tablets.note_seen(tablet)) or has_left(request)
            if was_left and (GUEST in request.session or request.user.is_authenticated):
                make_way(request)
        return get_response(request)

    return middleware
