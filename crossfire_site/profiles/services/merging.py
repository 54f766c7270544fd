"""Giving a guest's all to the player whom they turn out to be."""

from functools import partial

from django.db import transaction

from cardgame.selectors.matches import SETTLED, all_matches_of
from cardgame.services.match.leaving import hand_over_seats
from cardgame.services.tactics import hand_over_tactics
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import lock_players
from crossfire_site.rooms.services.classes.teachers import hand_over_classes
from crossfire_site.rooms.services.removal import hand_over_rooms
from crossfire_site.workshop.services.boxes import hand_over_box
from puzzles.services.merging import hand_over_boards

from .batches import all_but_a_batch
from .removal import remove_player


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
        hand_over_classes(giver=guest, taker=into)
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
