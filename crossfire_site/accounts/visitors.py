"""Which player a request comes from.

Reading creates no row. A page with a form only hands out a random arrival cookie; the first
write turns that into a guest, whom the session names from then on.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.crypto import salted_hmac

from crossfire_site.core.http import link_to
from crossfire_site.hosting.throttles import address_of, count

from .models import Player, User, new_key
from .services import members
from .sittings import SITTING

GUEST = "guest"
"""The session's key for its guest. It outlasts a sign-in only if the guest kept a seat."""
GUEST_SECRET = "guest_secret"
PUPIL_KEY = "pupil_key"
"""A pupil's session lasts only while their player has this `resume_key`. A new card changes it."""

View = Callable[[HttpRequest], HttpResponse]


def arrival_cookie() -> str:
    """Its name, which is this site's own, as that of the session's cookie is."""
    return f"arrival_{settings.SESSION_COOKIE_NAME}"


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, User):
        return getattr(request.user, "player", None)
    return session_guest(request)


def session_guest(request: HttpRequest) -> Player | None:
    if GUEST not in request.session:
        return None
    guest = Player.objects.filter(pk=request.session[GUEST], user=None).first()
    if guest and guest.is_pupil and guest.resume_key != request.session.get(PUPIL_KEY):
        return None
    return guest


def ensure_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    if isinstance(request.user, User):
        request.user.player = members.player_of(user=request.user)
        return request.user.player
    count("guests", address_of(request))
    guest = members.admit_guest(arrival=request.COOKIES.get(arrival_cookie()))
    become_guest(request, guest)
    return guest


def become_guest(request: HttpRequest, guest: Player) -> None:
    request.session.cycle_key()
    request.session[GUEST] = guest.pk
    if guest.is_pupil:
        request.session[PUPIL_KEY] = guest.resume_key


def remember_guest_secret(request: HttpRequest, **signal: Any) -> None:
    """A guest's drafts go by their CSRF secret, which signing in has just replaced."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    request.session.setdefault(GUEST_SECRET, secret and secret + request.session.get(SITTING, ""))


def draft_owners(request: HttpRequest) -> str:
    """Whose drafts an editor may bring back: this visitor's, and those from before their sign-in.

    The browser keeps them: see `js/studio/drafts.js`. A guest may have no row yet to go by.
    """
    if request.user.is_authenticated:
        owners = [f"member {request.user.pk}", request.session.get(GUEST_SECRET)]
    else:
        get_token(request)  # on a first visit, this makes the secret
        owners = [request.META["CSRF_COOKIE"] + request.session.get(SITTING, "")]
    return " ".join(salted_hmac("drafts", owner).hexdigest() for owner in owners if owner)


def resume_link(request: HttpRequest, player: Player | None) -> str:
    """A guest's private link, with which another device carries on as them."""
    if player is None or not player.is_guest or player.is_pupil:
        return ""
    return link_to(request, reverse("profiles:resume", args=[player.resume_key]))


def arrival_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        has_form = "CSRF_COOKIE_NEEDS_UPDATE" in request.META  # the page has used the token
        has_cookie = arrival_cookie() in request.COOKIES
        if has_form or has_cookie:
            is_known = GUEST in request.session or request.user.is_authenticated
            if is_known and has_cookie:
                response.delete_cookie(arrival_cookie(), samesite="Lax")
            elif not is_known and not has_cookie:
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(
                    arrival_cookie(), new_key(), httponly=True, samesite="Lax", secure=secure
                )
        return response

    return middleware
