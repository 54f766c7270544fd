"""A box as a whole: its lock, its limits, and what becomes of it with its owner."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..limits import MAX_CHALLENGES
from ..models import Box
from .removal import withdraw


@contextmanager
def opened(player: Player) -> Iterator[Box]:
    """Every change to a box holds its owner's lock, as a merge and a removal do."""
    with transaction.atomic():
        if not Player.objects.filter(pk=player.pk).select_for_update(no_key=True).first():
            message = _("You have just signed in or out elsewhere. Try again.")
            raise Refusal(message, 409, "player_gone")
        yield Box.objects.get_or_create(player=player)[0]


def changed_meanwhile() -> Refusal:
    message = _(
        "This has been changed in another window, so nothing was saved. "
        "Your version is still below. Save again to replace the other."
    )
    return Refusal(message, 409, "changed")


def note_visit(*, player: Player | None) -> None:
    """So that tidying knows that the box is in use. It writes at most once a day."""
    now = timezone.now()
    unseen = Box.objects.filter(player=player, seen_at__lt=now - timedelta(days=1))
    if player and unseen.exists():
        unseen.update(seen_at=now)


def room_in(box: Box) -> int:
    return max(MAX_CHALLENGES - box.challenges.count(), 0)


def check_room(box: Box, count: int = 1) -> None:
    if count <= (room := room_in(box)):
        return
    if room:
        message = _(
            "A box holds %(most)s challenges, and yours has room for only %(room)s more. "
            "Ask for fewer, or delete some."
        )
        raise Refusal(message % {"most": MAX_CHALLENGES, "room": room}, 409, "box_full")
    message = _("Your box is full: it holds %(most)s challenges. Delete some to make room.")
    raise Refusal(message % {"most": MAX_CHALLENGES}, 409, "box_full")


def take_number(box: Box, set_key: str) -> int:
    """One that the box has never given on this set. Call it under the box's lock."""
    last = box.last_numbers.get_or_create(set_key=set_key)[0]
    last.number += 1
    last.save()
    return last.number


def hand_over_box(*, giver: Player, taker: Player) -> None:
    """All of it moves, even past the limits. Call it under both players' locks."""
    if not (given := Box.objects.filter(player=giver).first()):
        return
    box = Box.objects.update_or_create(player=taker, defaults={"seen_at": timezone.now()})[0]
    for theirs in given.last_numbers.all():
        ours = box.last_numbers.get_or_create(set_key=theirs.set_key)[0]
        # A number that both have given moves past all that either has. The others stay.
        clashing = given.challenges.filter(set_key=theirs.set_key, number__lte=ours.number)
        clashing.update(number=F("number") + max(ours.number, theirs.number))
        ours.number += theirs.number
        ours.save()
    given.challenges.update(box=box)
    given.sets.update(box=box)
    given.searches.update(box=box)
    given.delete()


def remove_box(*, player: Player) -> None:
    """Others keep the challenges that they have begun. Call it under the player's lock."""
    if box := Box.objects.filter(player=player).first():
        withdraw(box, box.challenges.all())
        box.delete()
