"""All that the site holds about a member, as they may see it."""

from typing import Any

from django.db.models import Manager

from cardgame.models import Match, RatingChange
from cardgame.selectors.matches import all_matches_of
from cardgame.selectors.positions import record_of
from cardgame.selectors.ratings import rating_of
from cardgame.selectors.tactics import exported_progress
from crossfire_site.accounts.models import Player, User
from crossfire_site.rooms.presenters.export import exported_classes, exported_rooms
from crossfire_site.workshop.presenters import exported_box, played_paths
from puzzles.selectors.challenges import published

ACCOUNT = (
    "username",
    "email",
    "pending_email",
    "first_name",
    "last_name",
    "date_joined",
    "last_login",
    "language",
)
PROGRESS = (
    "placement",
    "marks",
    "trial_start",
    "hints",
    "saw_solution",
    "shown_for",
    "best_time",
    "is_time_old",
    "solved_at",
    "updated_at",
)
ATTEMPT = (
    "hints",
    "carried_hints",
    "techniques",
    "saw_solution",
    "is_replay",
    "time",
    "shown_for",
    "own_time",
    "solved_at",
    "updated_at",
)
MATCH = (
    "status",
    "result",
    "stop",
    "is_rated",
    "is_helped",
    "time_control",
    "created_at",
    "ended_at",
)


def export_of(user: User) -> dict[str, Any]:
    player = Player.objects.filter(user=user).first()
    rating = rating_of(player)
    account = {name: getattr(user, name) for name in ACCOUNT}
    return {
        "format": 1,
        "account": account | {"turn_mail": bool(user.turn_mail_site)},
        "rating": rating and {name: getattr(rating, name) for name in ("points", "mu", "sigma")},
        "progress": _rows(player, player.progress_set, PROGRESS) if player else [],
        "attempts": _rows(player, player.attempt_set, ATTEMPT) if player else [],
        "matches": _matches(player) if player else [],
        "tactics": exported_progress(player) if player else [],
        "rooms": exported_rooms(player) if player else [],
        "classes": exported_classes(player) if player else [],
        "box": exported_box(player),
    }


def _rows(player: Player, rows: Manager[Any], names: tuple[str, ...]) -> list[dict[str, Any]]:
    played = published().filter(fingerprint__in=player.progress_set.values("fingerprint"))
    paths = {challenge.fingerprint: challenge.get_absolute_url() for challenge in played}
    paths |= played_paths(player)
    return [
        {"challenge": paths.get(row.fingerprint), "outcome": row.outcome_name}
        | {name: getattr(row, name) for name in names}
        for row in rows.order_by("pk")
    ]


def _matches(player: Player) -> list[dict[str, Any]]:
    return [_match(one, player) for one in all_matches_of(player).defer(None).order_by("-pk")]


def _match(match: Match, player: Player) -> dict[str, Any]:
    """One that is not over has no record, which would show the other hand."""
    seat = match.seat_of(player)
    assert seat is not None
    rival = match.players[seat.other]
    opponent = rival and (rival.name or rival.bot)
    if match.seat_names:  # or this would tell who is behind a nickname
        opponent = None
    change = RatingChange.objects.filter(match=match, player=player).values("before", "after")
    return {
        "table": match.get_absolute_url(),
        "seat": seat.word,
        "opponent": opponent,
        **{name: getattr(match, name) for name in MATCH},
        "rating": change.first() if match.is_rated else None,
        "record": record_of(match),
    }
