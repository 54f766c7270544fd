from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cardgame.selectors import are_opponents, matches_of
from crossfire_site.accounts import visitors
from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.services import player_of

from .services import merge_guest


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    link = visitors.resume_link(request, visitors.session_guest(request))
    return render(request, "accounts/account.html", {"resume_link": link})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def resume(request: HttpRequest, key: str) -> HttpResponse:
    """A guest's private link. Opening it changes nothing: the button on its page does."""
    guest = Player.objects.filter(resume_key=key, user=None, bot=None).first()
    if guest is None:
        return render(request, "accounts/resume.html", {"unknown": True}, status=404)
    visitor = visitors.current_player(request)
    if visitor and are_opponents(visitor, guest):
        return render(request, "accounts/resume.html", {"opponents": True}, status=409)
    if visitor != guest and request.method != "POST":
        return render(request, "accounts/resume.html", {"has_progress": visitor is not None})
    match = matches_of(guest).filter(code=request.GET.get("match", "").replace("\0", "")).first()
    if isinstance(request.user, User):
        merge_guest(guest=guest, into=player_of(user=request.user))
    elif visitor != guest:
        if visitor:
            merge_guest(guest=visitor, into=guest)
        visitors.become_guest(request, guest)
    return redirect(match or reverse("cardgame:lobby"))


def keep_guest_progress(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest = visitors.session_guest(request)
    if guest is None or merge_guest(guest=guest, into=player_of(user=user)):
        request.session.pop(visitors.GUEST, None)
        return
    warning = _(
        "As a guest you were playing against this account, and nobody can hold both seats of a "
        "match. Sign out to get the guest’s seat back."
    )
    messages.warning(request, warning)
