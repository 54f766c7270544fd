from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from cardgame.models import Match
from cardgame.services.endings import leave_all_matches
from cardgame.services.matches import hand_over_seats
from crossfire_site.accounts.models import Player, User
from puzzles.models import Progress
from puzzles.services.progress import hand_over_progress

IDLE_GUEST = timedelta(days=400)
EMPTY_GUEST = timedelta(days=30)
"""For one with no progress, and no match that is in play or had a result."""

GUESTS_AT_ONCE = 200


@transaction.atomic
def merge_guest(*, guest: Player, into: Player) -> bool:
    """Give a guest's progress and seats to another player, and say whether all of it moved.

    A seat that faces that player stays with the guest, who can still reach it by their link.
    """
    both = Player.objects.filter(pk__in=[guest.pk, into.pk]).order_by("pk").select_for_update()
    if len(both) < 2:  # another request has merged them
        return True
    hand_over_progress(giver=guest, taker=into)
    if not hand_over_seats(giver=guest, taker=into):
        return False
    guest.delete()
    return True


@transaction.atomic
def delete_member(*, user: User) -> None:
    """Their matches in play are forfeited. Opponents keep every match, without their name."""
    for player in Player.objects.filter(user=user).select_for_update():
        leave_all_matches(player=player)
        player.delete()
    user.delete()


def remove_stale_guests() -> bool:
    """Remove some that have long done nothing. Say whether more may be left."""
    now = timezone.now()
    progress = Progress.objects.filter(player=OuterRef("pk"))
    seats = [Match.objects.filter(**{seat: OuterRef("pk")}) for seat in ("south", "north")]
    guests = Player.objects.filter(user=None, bot=None)
    idle = guests.filter(created_at__lt=now - IDLE_GUEST)
    empty = guests.filter(created_at__lt=now - EMPTY_GUEST).exclude(Exists(progress))
    for rows in (progress, *seats):
        idle = idle.exclude(Exists(rows.filter(updated_at__gte=now - IDLE_GUEST)))
    for matches in seats:
        empty = empty.exclude(Exists(matches.exclude(status=Match.Status.OVER, result="")))
    stale = list((idle | empty).values_list("pk", flat=True)[:GUESTS_AT_ONCE])
    for pk in stale:
        with transaction.atomic():
            for guest in (idle | empty).filter(pk=pk).select_for_update():
                leave_all_matches(player=guest)
                guest.delete()
    return len(stale) == GUESTS_AT_ONCE
