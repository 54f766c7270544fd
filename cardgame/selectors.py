from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from crossfire_site.accounts.models import Player, User

from . import coach
from .bots.coach.reasons import Reason, explain
from .bots.levels.ladder import Ladder
from .engine.clocks import CONTROLS
from .engine.notation import write_record
from .engine.play import play
from .engine.record import Record
from .engine.state import State
from .engine.steps import Step
from .engine.table import Ending, Seat
from .engine.view import Played, Report, View
from .models import AWAY, NO_SHOW, Deck, Match, Rating, RatingChange

UNSTARTED = timedelta(days=7)
DESERTED_SEAT = timedelta(minutes=10)

SETTLED = Q(status=Match.Status.OVER, offer="")
"""Matches in which nothing waits for either player."""


def published_decks() -> QuerySet[Deck]:
    return Deck.objects.filter(is_published=True)


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("south__user", "north__user")


def match_by_code(code: str) -> Match | None:
    return matches().filter(code=code).first()


def matches_of(player: Player) -> QuerySet[Match]:
    """Those for the player's lists. An event lists its own, whose names are shown nowhere else."""
    return all_matches_of(player).filter(event_url="")


def all_matches_of(player: Player) -> QuerySet[Match]:
    """Most recently changed or ended first, without their cards."""
    return _listed().filter(Q(south=player) | Q(north=player))


def _listed() -> QuerySet[Match]:
    latest_first = Coalesce("ended_at", "updated_at").desc()
    return matches().defer("cards", "deal", "snapshot").order_by(latest_first)


def open_seats() -> QuerySet[Match]:
    """Oldest first. Unless the match is one of days, its host must still be there."""
    since = timezone.now() - AWAY
    attended = Q(time_control__endswith="d")
    for seat in Seat:
        attended |= Q(**{f"{seat.word}__isnull": False, f"{seat.word}_seen__gt": since})
    return _listed().filter(attended, status=Match.Status.WAITING, is_public=True).order_by("pk")


def expired(now: datetime) -> QuerySet[Match]:
    """Matches that never got going, and live seats in the lobby whose host has left."""
    unstarted = Q(turns__lt=len(Seat), updated_at__lt=now - UNSTARTED)
    live_seat = Q(status=Match.Status.WAITING, is_public=True) & ~Q(time_control__endswith="d")
    deserted = Q(south_seen__lt=now - DESERTED_SEAT, north_seen__lt=now - DESERTED_SEAT)
    going = Match.objects.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])
    return going.filter(unstarted | live_seat & deserted)


def no_shows(now: datetime) -> QuerySet[Match]:
    """Live matches that have long waited for a mover who has never come."""
    awaited = Q(to_move="south", south_awaited=True) | Q(to_move="north", north_awaited=True)
    live = [name for name, control in CONTROLS.items() if control.is_live]
    in_play = Match.objects.filter(status=Match.Status.PLAYING, time_control__in=live)
    return in_play.filter(awaited, moved_at__lte=now - NO_SHOW)


def unreachable() -> QuerySet[Match]:
    """Matches whose people have all been removed. An uploaded record has its own date to go."""
    found = Match.objects.filter(kept_until=None)
    bots = Player.objects.filter(bot__isnull=False)
    for seat in Seat:
        found = found.filter(Q(**{seat.word: None}) | Q(**{f"{seat.word}__in": bots}))
    return found


def public_in_play() -> QuerySet[Match]:
    return _listed().filter(status=Match.Status.PLAYING, is_public=True)


def best() -> QuerySet[Rating]:
    ratings = Rating.objects.filter(player__user__is_active=True).select_related("player__user")
    return ratings.order_by("-points")


def rating_of(player: Player | None) -> Rating | None:
    return Rating.objects.filter(player=player).first() if player else None


def points_of(match: Match) -> dict[int, int]:
    """Its players' ratings, by their primary keys."""
    ratings = Rating.objects.filter(pk__in=[match.south_id, match.north_id])
    return dict(ratings.values_list("pk", "points"))


def rating_changes(player: Player | None, among: list[Match]) -> dict[int, RatingChange]:
    changes = RatingChange.objects.filter(player=player, match__in=among) if player else []
    return {change.match_id: change for change in changes}


def awaiting_bots() -> QuerySet[Match]:
    return matches().filter(bot_due__isnull=False)


def ladder_of(player: Player | None) -> Ladder:
    """A win counts if it was a whole match, with no advice."""
    if player is None:
        return Ladder(frozenset())
    wins = Match.objects.filter(
        Q(south=player, result=Seat.SOUTH.word) | Q(north=player, result=Seat.NORTH.word),
        is_helped=False,
        is_lesson=False,
        retried_at=None,
    )
    levels = wins.values_list(Coalesce("south__bot", "north__bot"), flat=True).distinct()
    return Ladder(frozenset(filter(None, levels)))


def mail_reader(match: Match, seat: Seat) -> User | None:
    """This seat's member, if they want mail and the match has news for them."""
    player = match.players[seat]
    user = player.user if player else None
    has_news = match.status == Match.Status.OVER or match.to_move == seat.word
    return user if user and user.email and user.turn_mail_site and has_news else None


def are_opponents(one: Player, other: Player) -> bool:
    return Match.objects.filter(Q(south=one, north=other) | Q(south=other, north=one)).exists()


def rematch_url(match: Match) -> str:
    return Match.objects.only("code").get(pk=match.rematch_id or 0).get_absolute_url()


def view_of(match: Match, seat: Seat | None) -> View:
    """Nobody sees a hand before both sit, so a host cannot deal again until they like theirs."""
    state = match.true_state()
    if match.stop:
        state.table.ending = Ending.STOPPED
    is_unstarted = match.status == Match.Status.WAITING or match.is_withdrawn
    return View.of(state, None if is_unstarted or match.is_covered else seat)


def log_of(match: Match, last: int | None = None) -> list[Played]:
    """The last steps or all of them, newest first, up to the position that `match` holds."""
    first = max(match.number - last, 0) if last else 0
    steps = match.steps.filter(number__gte=first, number__lt=match.number).reverse()
    fields = steps.values_list("number", "seat", "text", "actor", "subject", "drew")
    return [
        Played(number, Seat(seat), Step.parse(text), Report(actor, subject), drew)
        for number, seat, text, actor, subject, drew in fields
    ]


def record_of(match: Match) -> dict[str, Any] | None:
    """The record shows every card, so there is none until the match is over."""
    if match.status != Match.Status.OVER:
        return None
    return write_record(record_from(match))


def record_from(match: Match) -> Record:
    steps = tuple(match.steps.values_list("text", flat=True))
    stop = "" if match.stop in (Match.Stop.UNSTATED, Match.Stop.SETTLED) else match.stop
    result = match.result if match.stop else ""  # a battle's result is in the steps
    return Record(*match.equipment, tuple(match.deal), steps, stop, result)


def can_take_back(match: Match, seat: Seat | None, last: Played | None) -> bool:
    """Only one's own last step, unrated, and only if it drew and showed no card."""
    if match.is_rated or match.status != Match.Status.PLAYING or not last or last.seat is not seat:
        return False
    if match.event_url:
        return False
    if match.clock and not match.clock.can_take_back(last.seat):
        return False
    return last.step.verb not in ("build", "launch") and not last.drew


class Story(NamedTuple):
    views: list[View]  # each seat's, at the moment asked for
    south_chances: list[float]  # after each step
    better: list[tuple[int, float, list[Played]]]  # the review: where, the gain, and the turn


def story_of(match: Match, at: int) -> Story:
    """Only for a match that is over."""
    record = record_from(match)
    story = Story([], list(coach.south_chances(record)), [])
    noted = {note["at"]: note for note in match.review}
    for number, state in enumerate(record.positions()):
        if number == at:
            story.views.extend(View.of(state, seat) for seat in Seat)
        if note := noted.get(number):
            story.better.append((number, note["gain"], _told(state.copy(), note["steps"])))
    return story


class Instead(NamedTuple):
    """A turn that the review would have played."""

    reason: Reason
    views: list[View]  # each seat's, after it


def turns_instead(match: Match) -> dict[int, Instead]:
    """For each note of the review, by the step at which its turn starts."""
    if not match.review:
        return {}
    record = record_from(match)
    states = [state.copy() for state in record.positions()]
    starts = [number for number, state in enumerate(states) if not state.table.turn_markers]
    found = {}
    for note in match.review:
        at, better = note["at"], [Step.parse(text) for text in note["steps"]]
        end, after_reply, *_ = [*(one for one in starts if one > at), match.number, match.number]
        played = [Step.parse(text) for text in record.steps[at:end]]
        reason = explain(states[at], played, better, states[after_reply].table)
        state = states[at].copy()
        for step in better:
            play(state, step)
        state.table.ending = None  # its battle never came
        found[at] = Instead(reason, [View.of(state, seat) for seat in Seat])
    return found


def _told(state: State, steps: list[str]) -> list[Played]:
    told = []
    for step in map(Step.parse, steps):
        told.append(Played(0, state.table.mover, step, Report.of(state.table, step)))
        play(state, step)
    return told
