"""Removing a person. Every way of doing it comes through `remove_player`."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from cardgame.models import Match
from cardgame.selectors import all_matches_of, unreachable
from cardgame.services.downtime import credit_downtime
from cardgame.services.endings import leave_all_matches
from cardgame.services.locks import lock_players
from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.services import admins
from crossfire_site.common.http import Refusal
from crossfire_site.rooms.services.removal import leave_all_rooms
from crossfire_site.workshop.services.boxes import remove_box

STAND_IN = "(deleted)"
"""The account that signs a deleted author's lines in the History. No member's name has brackets."""

MATCHES_AT_ONCE = 100
"""More would keep the database from those who are playing. Tidying removes the rest."""


@transaction.atomic
def remove_player(*, player: Player) -> None:
    """Their matches in play are forfeited. Opponents keep every match, without their name."""
    if not lock_players([player]):  # another request has removed them
        return
    leave_all_rooms(player=player)
    leave_all_matches(player=player)
    remove_box(player=player)
    theirs = list(all_matches_of(player).values_list("pk", flat=True)[:MATCHES_AT_ONCE])
    player.delete()
    unreachable().filter(pk__in=theirs).delete()


def remove_unreachable_matches() -> bool:
    """Say whether more may be left."""
    found = list(unreachable().values_list("pk", flat=True)[:MATCHES_AT_ONCE])
    for pk in found:
        Match.objects.filter(pk=pk).delete()
    return len(found) == MATCHES_AT_ONCE


def is_only_admin(user: User) -> bool:
    return list(admins().values_list("pk", flat=True)[:2]) == [user.pk]


def delete_member(*, user: User) -> None:
    credit_downtime()  # so that no flag is called for it, and before any other lock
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
