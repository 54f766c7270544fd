from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from cardgame.models import Match
from cardgame.presenters.lobby import entry
from cardgame.selectors.matches import all_matches_of, are_opponents, matches_of
from cardgame.selectors.ratings import rating_changes, rating_of
from crossfire_site.accounts import sittings, visitors
from crossfire_site.accounts.backends import checks_password
from crossfire_site.accounts.forms import PasswordForm
from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.open_forms import is_browsers_form
from crossfire_site.accounts.services.members import player_of
from crossfire_site.core.http import Refusal, form_view, refusal_json, wants_json
from crossfire_site.hosting.mail import can_send
from crossfire_site.hosting.throttles import throttle
from crossfire_site.rooms.models import Place
from puzzles.selectors.progress import solved_by

from .presenters import export_of
from .services.merging import merge_guest
from .services.removal import delete_member, is_only_admin

MATCHES_A_PAGE = 30


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    link = visitors.resume_link(request, visitors.session_guest(request))
    context = {
        "resume_link": link,
        "sends_mail": can_send(),
        "earlier_guests": sittings.earlier_guests(request),
    }
    return render(request, "accounts/account.html", context)


@throttle("heavy", "GET")
@require_safe
@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    headers = {"Content-Disposition": 'attachment; filename="crossfire-account.json"'}
    return JsonResponse(export_of(request.user), headers=headers)


@checks_password()
@form_view
@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = PasswordForm(request.POST if request.method == "POST" else None, instance=user)
    if not form.is_valid():
        context = {"form": form, "is_only_admin": is_only_admin(user)}
        return render(request, "accounts/delete.html", context)
    try:
        delete_member(user=user)
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        context = {"is_only_admin": True}
        return render(request, "accounts/delete.html", context, status=refusal.status)
    sittings.hand_over(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


@form_view
@never_cache
def resume(request: HttpRequest, key: str) -> HttpResponse:
    """A guest's private link. Opening it changes nothing: the button on its page does."""
    guest = Player.objects.filter(resume_key=key, user=None, bot=None, class_key="").first()
    return _carry_on_as(request, guest)


@form_view
@never_cache
def earlier_guest(request: HttpRequest, pk: int) -> HttpResponse:
    """One who played in this browser before someone else took it."""
    response = _carry_on_as(request, sittings.earlier_guests(request).filter(pk=pk).first(), True)
    if response.status_code == HTTPStatus.FOUND:
        sittings.forget_earlier_guests(request, pk)
    return response


def _carry_on_as(
    request: HttpRequest, guest: Player | None, is_earlier: bool = False
) -> HttpResponse:
    if guest is None:
        return render(request, "accounts/resume.html", {"unknown": True}, status=404)
    visitor = visitors.current_player(request)
    if visitor and visitor.is_pupil:  # they only make way: a pupil's work stays with their card
        visitor = None
        if request.method == "POST":
            sittings.hand_over(request)
    if visitor and are_opponents(visitor, guest):
        return render(request, "accounts/resume.html", {"opponents": True}, status=409)
    if visitor != guest and request.method != "POST":
        context = {"has_progress": visitor is not None, "is_earlier": is_earlier}
        return render(request, "accounts/resume.html", context)
    code = request.GET.get("match", "").replace("\0", "")
    match = all_matches_of(guest).filter(code=code).first()
    if isinstance(request.user, User):
        merge_guest(guest=guest, into=player_of(user=request.user))
    elif visitor != guest:
        if visitor:
            request.session[sittings.MERGED_GUEST] = visitor.pk
            merge_guest(guest=visitor, into=guest)
        visitors.become_guest(request, guest)
    return redirect(match or reverse("home" if is_earlier else "cardgame:lobby"))


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    """Others see a member's public matches only, since a match's link opens it."""
    members = User.objects.named(name)
    if not members or not members[0].is_active:
        raise Http404
    member = members[0]
    player = Player.objects.filter(user=member).first()
    finished = matches_of(player).exclude(result="") if player else Match.objects.none()
    if request.user != member:
        finished = finished.filter(is_public=True)
    page = Paginator(finished, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    changes = rating_changes(player, list(page))
    context = {
        "member": member.username,
        "joined": member.date_joined,
        "rating": rating_of(player),
        "solved": solved_by(player).count(),
        "entries": [entry(match, player) | {"change": changes.get(match.pk)} for match in page],
        "later": page.has_previous() and page.previous_page_number(),
        "earlier": page.has_next() and page.next_page_number(),
    }
    return render(request, "accounts/profile.html", context)


def keep_guest_progress(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Only if they say that it is theirs. A program has one user, so it is not asked."""
    guest = visitors.session_guest(request)
    answer = request.POST.get("guest") or ("" if is_browsers_form(request) else "mine")
    if guest and (guest.is_pupil or answer != "mine"):
        _leave_behind(request, guest, was_asked=bool(answer))
        return
    if guest is None or _merge_and_tell(request, guest, player_of(user=user)):
        request.session.pop(visitors.GUEST, None)
        return
    warning = _(
        "As a guest you were playing against this account, and nobody can hold both seats of a "
        "match. Sign out to get the guest’s seat back."
    )
    messages.warning(request, warning)


def _leave_behind(request: HttpRequest, guest: Player, was_asked: bool) -> None:
    request.session.pop(visitors.GUEST)
    request.session[visitors.GUEST_SECRET] = ""
    sittings.begin_sitting(request)
    if guest.is_pupil:
        return
    sittings.set_aside(request, guest)
    if not was_asked:
        message = _("A guest has played in this browser. If it was you, say so under Your account.")
        messages.info(request, message)


def _merge_and_tell(request: HttpRequest, guest: Player, into: Player) -> bool:
    """As `merge_guest`. Nobody holds two places in a room, so the guest's may be left behind."""
    places = list(Place.objects.filter(player=guest).values_list("pk", flat=True))
    request.session[sittings.MERGED_GUEST] = guest.pk
    has_moved = merge_guest(guest=guest, into=into)
    for place in Place.objects.filter(pk__in=places, player=None).select_related("room"):
        warning = _(
            "This account has played in “%(room)s” already, and keeps its own place there. "
            "What you did as “%(name)s” stays under that nickname, where the organiser can see it."
        )
        messages.warning(request, warning % {"room": place.room, "name": place.name})
    return has_moved
