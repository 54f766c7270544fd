from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef

from cardgame.models import Match, TacticProgress
from cardgame.selectors.matches import SETTLED, all_matches_of
from cardgame.services.locks import lock_players
from cardgame.services.match.leaving import hand_over_seats
from cardgame.services.tactics import hand_over_tactics
from crossfire_site.accounts.models import Player
from crossfire_site.hosting.heartbeats import uptime_ago
from crossfire_site.rooms.selectors import is_in_a_room
from crossfire_site.rooms.services.removal import hand_over_rooms
from crossfire_site.workshop.limits import IDLE_BOX
from crossfire_site.workshop.selectors import has_a_box
from crossfire_site.workshop.services.boxes import hand_over_box
from puzzles.models import Progress
from puzzles.services.merging import hand_over_boards

from .batches import all_but_a_batch
from .removal import delete_member, is_only_admin, remove_player

__all__ = ["delete_member", "is_only_admin", "merge_guest", "remove_stale_guests"]

IDLE_GUEST = timedelta(days=400)
EMPTY_GUEST = timedelta(days=30)
"""For one with no progress, and no match that is in play or had a result."""

GUESTS_AT_ONCE = 200


def merge_guest(*, guest: Player, into: Player) -> bool:
    """Give another player a guest's progress, box, places and seats. Say whether all of it moved.

    A seat that faces that player stays with the guest, who can still reach it by their link.
    """
    if guest == into:
        return True
    both = [guest, into]
    boards = guest.progress_set.all()
    seats = all_matches_of(guest).exclude(south=into).exclude(north=into)
    move_boards = partial(hand_over_boards, giver=guest, taker=into)
    move_seats = partial(hand_over_seats, giver=guest, taker=into)
    all_but_a_batch(both, boards, move_boards, size=100)
    all_but_a_batch(both, seats.filter(SETTLED), move_seats, size=200)
    all_but_a_batch(both, seats.exclude(SETTLED), move_seats, size=20)
    with transaction.atomic():
        if not lock_players(both):  # another request has merged them
            return True
        hand_over_rooms(giver=guest, taker=into)
        hand_over_box(giver=guest, taker=into)
        move_boards(boards)
        guest.attempt_set.update(player=into)
        hand_over_tactics(giver=guest, taker=into)
        move_seats(seats)
        if all_matches_of(guest).exists():
            return False
        remove_player(player=guest)
    return True


def remove_stale_guests() -> int:
    """Remove some that have long done nothing. Returns how many."""
    idle_since = uptime_ago(IDLE_GUEST)
    progress = Progress.objects.filter(player=OuterRef("pk"))
    tactics = TacticProgress.objects.filter(player=OuterRef("pk"))
    seats = [Match.objects.filter(**{seat: OuterRef("pk")}) for seat in ("south", "north")]
    guests = Player.objects.filter(user=None, bot=None)
    roomless = guests.exclude(is_in_a_room())  # an idle room goes first
    unattached = roomless.exclude(has_a_box(seen_since=uptime_ago(IDLE_BOX)))
    idle = unattached.filter(created_at__lt=idle_since)
    empty = unattached.filter(created_at__lt=uptime_ago(EMPTY_GUEST))
    empty = empty.exclude(Exists(progress)).exclude(Exists(tactics))
    for rows in (progress, tactics, *seats):
        idle = idle.exclude(Exists(rows.filter(updated_at__gte=idle_since)))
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
    return len(found)
