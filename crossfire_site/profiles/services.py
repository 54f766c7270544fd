from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from cardgame.models import Match, TacticProgress
from cardgame.services.locks import lock_players
from cardgame.services.matches import hand_over_seats
from cardgame.services.tactics import hand_over_tactics
from crossfire_site.accounts.models import Player
from crossfire_site.rooms.selectors import is_in_a_room
from crossfire_site.rooms.services.removal import hand_over_rooms
from crossfire_site.workshop.limits import IDLE_BOX
from crossfire_site.workshop.selectors import has_a_box
from crossfire_site.workshop.services.boxes import hand_over_box
from puzzles.models import Progress
from puzzles.services.progress import hand_over_progress

from .removal import delete_member, is_only_admin, remove_player

__all__ = ["delete_member", "is_only_admin", "merge_guest", "remove_stale_guests"]

IDLE_GUEST = timedelta(days=400)
EMPTY_GUEST = timedelta(days=30)
"""For one with no progress, and no match that is in play or had a result."""

GUESTS_AT_ONCE = 200


@transaction.atomic
def merge_guest(*, guest: Player, into: Player) -> bool:
    """Give another player a guest's progress, box, places and seats. Say whether all of it moved.

    A seat that faces that player stays with the guest, who can still reach it by their link.
    """
    if guest == into or not lock_players([guest, into]):  # another request has merged them
        return True
    hand_over_rooms(giver=guest, taker=into)
    hand_over_box(giver=guest, taker=into)
    hand_over_progress(giver=guest, taker=into)
    hand_over_tactics(giver=guest, taker=into)
    if not hand_over_seats(giver=guest, taker=into):
        return False
    remove_player(player=guest)
    return True


def remove_stale_guests() -> bool:
    """Remove some that have long done nothing. Say whether more may be left."""
    now = timezone.now()
    progress = Progress.objects.filter(player=OuterRef("pk"))
    tactics = TacticProgress.objects.filter(player=OuterRef("pk"))
    seats = [Match.objects.filter(**{seat: OuterRef("pk")}) for seat in ("south", "north")]
    guests = Player.objects.filter(user=None, bot=None)
    roomless = guests.exclude(is_in_a_room())  # an idle room goes first
    unattached = roomless.exclude(has_a_box(seen_since=now - IDLE_BOX))
    idle = unattached.filter(created_at__lt=now - IDLE_GUEST)
    empty = unattached.filter(created_at__lt=now - EMPTY_GUEST)
    empty = empty.exclude(Exists(progress)).exclude(Exists(tactics))
    for rows in (progress, tactics, *seats):
        idle = idle.exclude(Exists(rows.filter(updated_at__gte=now - IDLE_GUEST)))
    for matches in seats:
        empty = empty.exclude(Exists(matches.exclude(status=Match.Status.OVER, result="")))
    # Only members play rated, so these have lost their account without being removed.
    orphans = guests.filter(
        Exists(seats[0].filter(is_rated=True)) | Exists(seats[1].filter(is_rated=True))
    )
    stale = idle | empty | orphans
    found = list(stale.values_list("pk", flat=True)[:GUESTS_AT_ONCE])
    for pk in found:
        with transaction.atomic():
            for guest in stale.filter(pk=pk).select_for_update(no_key=True):
                remove_player(player=guest)
    return len(found) == GUESTS_AT_ONCE
