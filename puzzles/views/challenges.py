"""The site's own challenges: from an address to a `Playable`, and where each leads."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, link_to, wants_json
from crossfire_site.core.zones import zone_of

from .. import builtin, techniques
from ..engine.challenge import Challenge as Puzzle
from ..kinds import PLAY_TEST_PREFIX
from ..lessons import LESSONS, next_on_the_way_in, teaching_of
from ..models import Attempt, Challenge, Outcome, Progress
from ..playable import Playable
from ..presenters import day
from ..selectors import dailies, history, replaced
from ..selectors.boards import attempts_at
from ..selectors.challenges import numbered, playable_challenge, published, sequels
from ..selectors.progress import edition_played, with_progress
from ..selectors.skill import record_of
from ..services.catalogue import keep_unplayed_edition
from ..services.fresh import daily
from ..tickets import Ticket
from ..words import clock
from . import queued
from .play import BoardView
from .queue_format import StoredQueue

AUTHORS_RIGHTS = "puzzles.view_challenge", "puzzles.change_challenge", "puzzles.add_challenge"
SIZES = {name: size for size, name in builtin.SIZES.items()}


def on_challenge(view: BoardView) -> Callable[..., HttpResponse]:
    def found(request: HttpRequest, **address: Any) -> HttpResponse:
        if view is queued.moves and request.method == "POST":
            return _queued_moves(request, address)
        row = challenge_at(request, address)
        return view(request, framed(request, row, playable_challenge(row)))

    return found


def _queued_moves(request: HttpRequest, address: dict[str, Any]) -> HttpResponse:
    """They are for the board that the device has, even if an author has changed or retired it."""
    stored = StoredQueue(request.POST)
    try:
        row = challenge_at(request, address, days_ahead=1)
    except Http404:
        row = None
    is_current = row is not None and row.fingerprint == stored.edition
    if not is_current and wants_json(request) and (puzzle := stored.handed_out()):
        assert stored.ticket
        return queued.moves(request, _as_handed_out(row, puzzle, stored.ticket))
    if row is None:
        raise Http404
    return queued.moves(request, framed(request, row, playable_challenge(row)))


def _as_handed_out(successor: Challenge | None, puzzle: Puzzle, ticket: Ticket) -> Playable:
    """It is only played, never shown. If it has a successor, it gets an address of its own."""
    if successor and not Challenge.objects.filter(fingerprint=ticket.fingerprint).exists():
        keep_unplayed_edition(successor=successor, puzzle=puzzle)
    return Playable(
        puzzle=puzzle,
        answer=(),
        fingerprint=ticket.fingerprint,
        day=ticket.day,
        title="",
        level="",
        url="",
    )


def on_play_test(view: BoardView) -> Callable[..., HttpResponse]:
    """An author's, of a draft too, with progress apart. For anyone else there is no such page."""

    def found(request: HttpRequest, pk: int) -> HttpResponse:
        if not (request.user.is_staff and any(map(request.user.has_perm, AUTHORS_RIGHTS))):
            raise Http404
        row = get_object_or_404(numbered().filter(solution__isnull=False), pk=pk)
        playable = replace(
            playable_challenge(row),
            fingerprint=PLAY_TEST_PREFIX + row.fingerprint[1:],
            url=reverse("play_test:play", args=[pk]),
        )
        return view(request, framed(request, row, playable, is_play_test=True))

    return found


def challenge_at(request: HttpRequest, address: dict[str, Any], days_ahead: int = 0) -> Challenge:
    if "number" in address:
        rows = published().annotate(was_replaced=replaced.WAS_REPLACED)
        row: Challenge = get_object_or_404(rows, **address)
        was_replaced = vars(row)["was_replaced"]  # few were, and this saves the others a query
        return replaced.as_played(row, current_player(request)) if was_replaced else row
    if "code" in address:
        fresh = get_object_or_404(published(), **address)
        return replaced.as_played(fresh, current_player(request))
    today = timezone.localdate(timezone=zone_of(request))
    asked = address.get("day", today)
    if asked > today + timedelta(days=days_ahead):
        begun: Challenge | None = with_progress(current_player(request)).filter(day=asked).first()
        if begun is None:  # or they began it before they went west
            raise Refusal(_("That day has not begun where you are. Come back for it then."), 404)
        return begun
    if asked < dailies.FIRST_DAY:
        raise Http404
    return daily(day=asked)


def framed(request: HttpRequest, row: Challenge, playable: Playable, **more: Any) -> Playable:
    playable = replace(playable, zone=zone_of(request))
    lesson, idea = LESSONS.get(row.number or 0), techniques.BY_NUMBER.get(row.number or 0)
    context = more | {
        "challenge": row,
        "size": SIZES.get(row.tileset.name),
        "lesson": lesson,
        "idea": idea,
        "last_lesson": max(LESSONS),
        "is_first_step": row.tileset.name in builtin.small_sets(),
        "lesson_place": lesson and (list(LESSONS.values()).index(lesson) + 1, len(LESSONS)),
        "share_link": row.code and link_to(request, playable.url),
        "notes": "puzzles/challenge.html#notes",
    }

    def ways_on(progress: Progress, is_solved: bool) -> dict[str, Any]:
        if is_solved:
            return context | _result(request, row, playable, progress)
        if row.number and not progress.history and row.editions.exists():
            return context | {"edition": edition_played(row, current_player(request))}
        return context

    return replace(
        playable,
        template="puzzles/challenge.html",
        context=ways_on,
        earlier_url=partial(_earlier_url, row),
        **teaching_of(row.number, row.tileset.name),
    )


def _earlier_url(row: Challenge, fingerprint: str) -> str | None:
    kept = (one for one in row.editions.all() if one.fingerprint == fingerprint)
    return next((one.get_absolute_url() for one in kept), None)


def _result(
    request: HttpRequest, row: Challenge, playable: Playable, progress: Progress
) -> dict[str, Any]:
    """What a solved board says, and where it leads."""
    solves = history.solves(attempts_at(playable, progress))
    if row.day and solves:
        return _day(request, playable, solves[0])
    following = next_on_the_way_in(row.number)
    if following and (row.number in LESSONS or record_of(progress.player).is_beginner):
        return {"following_number": following}
    return {"sequels": sequels(row)} if row.number else {}


def _day(request: HttpRequest, playable: Playable, first: Attempt) -> dict[str, Any]:
    """A daily's result is that of its first solve."""
    assert playable.day
    own = day.Run(first.shown_for, first.all_hints, first.outcome == Outcome.AIDED)
    others = [day.Run(*solve) for solve in dailies.others_solves(playable, first.player)]
    streak = dailies.streak(first.player, playable.zone)
    shared_streak = streak if playable.day == playable.today else 0
    link = link_to(request, playable.url)
    time = clock(own.time) if own.time is not None else ""
    if first.own_time:
        time = _("%(time)s, by my own clock") % {"time": clock(first.own_time)}
    return {
        "day": day.day(own, others),
        "own_run": own,
        "usual_time": dailies.usual_time(playable, first.player),
        "week": day.week(playable.today, dailies.daily_marks(first.player)),
        "today": playable.today,
        "streak": streak,
        "is_late": first.local_time.date() > playable.day,
        "shared": day.shared_text(
            playable.day, playable.level_name, own, time, shared_streak, link
        ),
    }


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date) -> str:
        return day.isoformat()
