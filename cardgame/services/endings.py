"""What players settle between them: ending without a battle, a step back, playing again."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..models import Match
from ..selectors import SETTLED
from .acting import act, act_on_locked, call_flag
from .actions.ending import Abort, Claim, Leave, Resign
from .actions.offers import Decline, Draw, Rematch, Takeback
from .actions.play import Say
from .arrivals import is_anyone_waiting
from .locks import lock_match, lock_matches, lock_ratings
from .transitions import MAX_SAID

MOST_SAID = MAX_SAID


def resign(*, code: str, player: Player | None) -> Match:
    return act(code, player, Resign())


def abort(*, code: str, player: Player | None) -> Match:
    return act(code, player, Abort())


def draw(*, code: str, player: Player | None) -> Match:
    """Offer a draw, or accept the other's offer."""
    return act(code, player, Draw())


def claim(*, code: str, player: Player | None) -> Match:
    return act(code, player, Claim())


def takeback(*, code: str, player: Player | None) -> Match:
    """Ask to take one's last step back, or allow the other's."""
    return act(code, player, Takeback())


def say(*, code: str, player: Player | None, phrase: str) -> Match:
    return act(code, player, Say(phrase))


def rematch(*, code: str, player: Player | None) -> Match:
    """Offer to play again, or accept. It returns the new match once there is one."""
    match = act(code, player, Rematch())
    return match.rematch or match


def decline(*, code: str, player: Player | None) -> Match:
    """Turn down the other's offer, or withdraw one's own."""
    return act(code, player, Decline())


@transaction.atomic
def leave_matches(matches: QuerySet[Match], *, player: Player) -> None:
    """Forfeit those in play, and withdraw invitations and offers. All of these stay locked."""
    now = timezone.now()
    lock_matches(matches)
    unsettled = matches.exclude(SETTLED).order_by("pk")
    held = [lock_match(code) for code in unsettled.values_list("code", flat=True)]
    rated = [one for one in held if one.is_rated and one.to_move and one.have_both_played]
    lock_ratings(seated for match in rated for seated in match.players if seated)
    for match in held:
        if not is_anyone_waiting(match.code, before=now):
            call_flag(match, now)
        act_on_locked(match, player, Leave(), now)
