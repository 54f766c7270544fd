from django.db import transaction

from cardgame.services.matches import hand_over_seats
from crossfire_site.accounts.models import Player
from puzzles.services.progress import hand_over_progress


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
