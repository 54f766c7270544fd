"""Which player a request comes from.

Reading creates no row. A page with a form only hands out a random arrival cookie; the first
write turns that into a guest, whom the session names from then on.
"""

from collections.abc import Callable

from django.conf import settings
from django.db.models import IntegerField
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crossfire_site.common.http import link_to
from crossfire_site.hosting.queries import Parameter, PreparedQuery
from crossfire_site.hosting.throttles import address_of, count

from . import services
from .models import Player, User, new_key

GUEST = "guest"
"""The session's key for its guest. It outlasts a sign-in only if the guest kept a seat."""

_GUEST = PreparedQuery(Player.objects.filter(pk=Parameter("pk", IntegerField()), user=None))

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
    return _GUEST.first(pk=request.session[GUEST])


def ensure_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    if isinstance(request.user, User):
        request.user.player = services.player_of(user=request.user)
        return request.user.player
    count("guests", address_of(request))
    guest = services.admit_guest(arrival=request.COOKIES.get(arrival_cookie()))
    become_guest(request, guest)
    return guest


def become_guest(request: HttpRequest, guest: Player) -> None:
    request.session.cycle_key()
    request.session[GUEST] = guest.pk


def resume_link(request: HttpRequest, player: Player | None) -> str:
    """A guest's private link, with which another device carries on as them."""
    if player is None or not player.is_guest:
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
