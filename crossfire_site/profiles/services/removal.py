"""Removing a person. Every way of doing it comes through `remove_player`."""

from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cardgame.engine.table import Seat
from cardgame.models import Match
from cardgame.selectors.matches import SETTLED, all_matches_of, unreachable
from cardgame.services.clocks.downtime import credit_downtime
from cardgame.services.locks import lock_matches
from cardgame.services.match.leaving import leave_matches
from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.services.locks import lock_players
from crossfire_site.accounts.services.members import admins
from crossfire_site.core.http import Refusal
from crossfire_site.rooms.models import Room
from crossfire_site.rooms.services.classes.removal import delete_classes_of
from crossfire_site.rooms.services.removal import delete_rooms, leave_all_rooms
from crossfire_site.workshop.services.boxes import remove_box

from .batches import all_but_a_batch

STAND_IN = "(deleted)"
"""The account that signs a deleted author's lines in the History. No member's name has brackets."""

MATCHES_AT_ONCE = 100
"""More would keep the database from those who are playing. Tidying removes the rest."""


@transaction.atomic
def remove_player(*, player: Player, **signal: Any) -> None:
    """Their matches in play are forfeited. Opponents keep every match, without their name."""
    if not lock_players([player]):  # another request has removed them
        return
    delete_classes_of(teacher=player)
    leave_all_rooms(player=player)
    leave_matches(all_matches_of(player), player=player)
    remove_box(player=player)
    theirs = list(all_matches_of(player).values_list("pk", flat=True)[:MATCHES_AT_ONCE])
    player.delete()
    unreachable().filter(pk__in=theirs).only("pk").delete()


def _thin_out(player: Player) -> None:
    """Remove most of a long history, so that little is left for `remove_player` to do at once."""
    in_batches = partial(all_but_a_batch, [player])
    matches = all_matches_of(player).filter(event_url="")
    delete_classes_of(teacher=player)
    in_batches(Room.objects.filter(owner=player), delete_rooms, size=1)
    in_batches(matches.exclude(SETTLED), partial(leave_matches, player=player), size=10)
    in_batches(matches.filter(SETTLED), partial(_vacate_seats, player=player), size=50)
    for rows in (player.progress_set, player.attempt_set):
        in_batches(rows.all(), QuerySet.delete, size=500)


def _vacate_seats(matches: QuerySet[Match], player: Player) -> None:
    keys = list(matches.values_list("pk", flat=True))
    lock_matches(matches)
    for seat in Seat:
        matches.filter(**{seat.word: player}).update(**{seat.word: None})
    unreachable().filter(pk__in=keys).only("pk").delete()


def remove_unreachable_matches() -> int:
    """Some of them. Returns how many."""
    found = list(unreachable().values_list("pk", flat=True)[:MATCHES_AT_ONCE])
    for pk in found:
        Match.objects.filter(pk=pk).delete()
    return len(found)


def is_only_admin(user: User) -> bool:
    return list(admins().values_list("pk", flat=True)[:2]) == [user.pk]


def delete_member(*, user: User) -> None:
    credit_downtime()  # so that no flag is called for it, and before any other lock
    if not user.is_superuser:  # an admin may yet be refused, and must then have lost nothing
        for player in Player.objects.filter(user=user):
            _thin_out(player)
    with transaction.atomic():
        # Two admins who leave at once take turns, so that the second is refused.
        accounts = admins() | User.objects.filter(pk=user.pk)
        list(accounts.order_by("pk").select_for_update(no_key=True))
        if is_only_admin(user):
            message = _("This is the site’s only admin. Make someone else an admin first.")
            raise Refusal(message, 409, "only_admin")
        clear_account(instance=user)
        user.delete()


def clear_account(*, instance: User, **signal: Any) -> None:
    """It also runs before a program's own `user.delete()`."""
    for player in Player.objects.filter(user=instance):
        remove_player(player=player)
    lines = LogEntry.objects.filter(user=instance)
    if instance.username != STAND_IN and lines.exists():
        locked_out = {"is_active": False, "password": make_password(None)}
        stand_in, _created = User.objects.get_or_create(username=STAND_IN, defaults=locked_out)
        lines.update(user=stand_in)
