"""From an address to its challenge: by number, by day or by a fresh one's code."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player

from .. import builtin, replaced, selectors
from ..models import Challenge
from ..presenters import techniques
from ..presenters.lessons import LESSONS
from ..services.fresh import daily


def on_challenge(
    view: Callable[[HttpRequest, Challenge], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, **address: Any) -> HttpResponse:
        if "assigned" in address:  # whoever set it has found it already
            return view(request, address["assigned"])
        if "trial" in address:
            return view(request, _trial(request, address["trial"]))
        if "number" in address:
            return view(request, _numbered(request, address["number"]))
        if "code" in address:
            challenge = get_object_or_404(selectors.published(), **address)
            return view(request, replaced.as_played(challenge, current_player(request)))
        today = timezone.localdate()
        day = address.get("day", today)
        if not selectors.FIRST_DAY <= day <= today:
            raise Http404
        return view(request, daily(day=day))

    return found


def current_solver(request: HttpRequest, challenge: Challenge) -> Player | None:
    """Whose board this request is about."""
    return _assigned_solver(challenge) or current_player(request)


def ensure_solver(request: HttpRequest, challenge: Challenge) -> Player:
    return _assigned_solver(challenge) or ensure_player(request)


def _assigned_solver(challenge: Challenge) -> Player | None:
    return challenge.assignment.solver if challenge.assignment else None


def _numbered(request: HttpRequest, number: int) -> Challenge:
    rows = Challenge.objects.select_related("tileset").annotate(was_replaced=replaced.WAS_REPLACED)
    found = rows.filter(number=number).first()
    if not (found and found.is_public):
        raise Http404
    challenge: Challenge = found
    if found.was_replaced:
        return replaced.as_played(challenge, current_player(request))
    return challenge


def _trial(request: HttpRequest, pk: int) -> Challenge:
    """An author's play-test, of a draft too. For anyone else there is no such page."""
    allowed = ("puzzles.view_challenge", "puzzles.change_challenge", "puzzles.add_challenge")
    if not (request.user.is_staff and any(map(request.user.has_perm, allowed))):
        raise Http404
    challenge = get_object_or_404(selectors.numbered().filter(solution__isnull=False), pk=pk)
    challenge.begin_trial()
    return challenge


def about(challenge: Challenge) -> dict[str, Any]:
    """What every page about one challenge needs."""
    sizes = {name: size for size, name in builtin.SIZES.items()}
    lesson = LESSONS.get(challenge.number or 0)
    return {
        "challenge": challenge,
        "url": challenge.get_absolute_url(),
        "size": None if challenge.assignment else sizes.get(challenge.tileset.name),
        "is_todays_daily": bool(challenge.day) and challenge.day == timezone.localdate(),
        "lesson": lesson,
        "idea": techniques.BY_NUMBER.get(challenge.number or 0),
        "last_lesson": max(LESSONS),
        "lesson_place": lesson and (list(LESSONS.values()).index(lesson) + 1, len(LESSONS)),
    }


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date) -> str:
        return day.isoformat()
