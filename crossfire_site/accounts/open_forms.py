"""A form that was open through a sign-in, or through the end of a session, loses nothing.

Its fields are held in the page that answers it, so nothing is stored, and no script is needed.
"""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token, rotate_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.csrf import csrf_failure as refuse

from crossfire_site.core.http import Refusal, go_to, refusal_json, wants_json

from .forms import SignInAgainForm
from .owners import OWNER, owners_of
from .sittings import SITTING, own_sittings

TOKEN_FIELD = "csrfmiddlewaretoken"
MEMBER_FIELD = "as_member"
"""Names the member who opened a form that a guest could send too, such as one of My box."""
STALE_TOKEN_HEADER = "Crossfire-Stale-Token"
"""Tells a script that the cookie now holds a token with which it can try again."""

View = Callable[[HttpRequest], HttpResponse]


def _source(request: HttpRequest) -> str:
    """The page that sent the request, as the browser says. No page can forge it."""
    return str(request.META.get("HTTP_ORIGIN") or request.META.get("HTTP_REFERER", ""))


def _is_from_this_site(request: HttpRequest) -> bool:
    origins = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return any(f"{_source(request)}/".startswith(f"{origin}/") for origin in origins)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer to send the form again with a good token, unless another site sent it."""
    if wants_json(request):
        get_token(request)  # so that the answer brings the cookie
        message = _("Send the csrftoken cookie, and its value as the header X-CSRFToken.")
        return refusal_json(Refusal(message, 403, "csrf"))
    is_foreign = _source(request) and not _is_from_this_site(request)
    if is_foreign or not request.POST.get(TOKEN_FIELD):
        return refuse(request, reason)
    response = _hold(request, "accounts/send_again.html", {})
    response[STALE_TOKEN_HEADER] = "1"
    return response


class EndedSessionMiddleware:
    """Holds a browser's form where it would be sent to sign in, since a redirect drops it."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if is_browsers_form(request) and _asks_to_sign_in(request, response):
            return ask_to_sign_in(request, SignInAgainForm(request), request.get_full_path())
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if SITTING in request.POST and request.POST[SITTING] not in own_sittings(request):
            return _refuse_as_anothers(request)
        if OWNER in request.POST and request.POST[OWNER] not in owners_of(request):
            return _refuse_as_anothers(request)
        member = request.POST.get(MEMBER_FIELD)
        if not member or member == str(request.user.pk):
            return None
        if request.path == reverse("accounts:sign_in_again"):  # which only carries the form
            return None
        return redirect_to_login(request.get_full_path())


def is_browsers_form(request: HttpRequest) -> bool:
    return request.method == "POST" and "text/html" in request.META.get("HTTP_ACCEPT", "")


def _refuse_as_anothers(request: HttpRequest) -> HttpResponse:
    message = _("That page was opened by whoever used this device before, so nothing was done.")
    if wants_json(request):
        return refusal_json(Refusal(message, 409, "someone_else"))
    messages.info(request, message)
    page = request.META.get("HTTP_REFERER", "")
    return go_to(
        request, page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"
    )


def _asks_to_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    if response.status_code != 302:
        return False
    target = urlsplit(response["Location"])
    comes_back = parse_qs(target.query).get("next") == [request.get_full_path()]
    return comes_back and target.path in (reverse("accounts:sign_in"), reverse("admin:login"))


def ask_to_sign_in(request: HttpRequest, form: SignInAgainForm, target: str) -> HttpResponse:
    rotate_token(request)  # now, since the held form must outlast the sign-in
    return _hold(request, "accounts/sign_in_again.html", {"form": form, "target": target})


def _hold(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    fields = [
        (name, value) for name, values in request.POST.lists() if _is_held(name) for value in values
    ]
    held = {"held_fields": fields, "held_files": list(request.FILES.items())}
    response = render(request, template, context | held, status=403)
    add_never_cache_headers(response)
    return response


def _is_held(name: str) -> bool:
    """A password is never written into a page."""
    is_ours = name == TOKEN_FIELD or name.startswith(f"{SignInAgainForm.prefix}-")
    return not is_ours and "password" not in name
