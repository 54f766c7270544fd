"""Playing a challenge from a box. Each of the puzzle's own views is mounted here."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, View, go_to, refusal_json, wants_json, wants_partial
from puzzles.models import Progress
from puzzles.views.boards import board_urls

from .. import selectors
from ..models import OwnChallenge
from ..services.removal import give_up
from .lookup import in_box


def _context(
    row: OwnChallenge, is_owner: bool, progress: Progress, is_solved: bool
) -> dict[str, object]:
    context: dict[str, object] = {"row": row, "is_owner": is_owner}
    if is_owner and is_solved and row.box:
        later = selectors.sound_challenges_of(row.box.player).filter(set_key=row.set_key)
        context["following"] = later.filter(number__gt=row.number).order_by("number").first()
    if not row.box:
        context["has_successor"] = selectors.has_successor(row)
    return context


def _unplayable(request: HttpRequest, key: str, row: OwnChallenge | None) -> HttpResponse:
    if wants_partial(request):  # it has gone from under an open page
        return go_to(request, reverse("workshop:board:play", args=[key]))
    if row:
        message = _("This challenge cannot be played yet: its maker has still to mend it.")
    else:
        message = _("There is no challenge at this link. Its maker may have deleted it.")
    refusal = Refusal(message, 404)
    if wants_json(request) or request.path.endswith(".json"):
        return refusal_json(refusal)
    if row and selectors.is_owner(row, current_player(request)):
        return redirect(row.about_url)
    return render(request, "workshop/refused.html", {"refusal": refusal}, status=404)


def _mounted(view: View) -> View:
    def found(request: HttpRequest, key: str) -> HttpResponse:
        player = current_player(request)
        row = selectors.challenge_at(key, player)
        if not (row and row.is_sound):
            return _unplayable(request, key, row)
        context = partial(_context, row, selectors.is_owner(row, player))
        playable = selectors.playable_own(row)
        return view(request, replace(playable, template="workshop/board.html", context=context))

    return found


patterns = board_urls(_mounted)


@require_POST
@in_box
def forget(request: HttpRequest, key: str) -> HttpResponse:
    """Give up someone else's challenge. If they have changed it, that leads to the new board."""
    player = current_player(request)
    row = selectors.challenge_at(key, player)
    if row is None:
        return redirect("workshop:box")
    if selectors.is_owner(row, player):
        raise Http404
    has_successor = selectors.has_successor(row)
    is_repeat = request.POST.get("edition", row.fingerprint) != row.fingerprint
    if player and not is_repeat:
        give_up(player=player, row=row)
    if has_successor or is_repeat:
        return redirect(row)
    messages.success(request, _("It is no longer in your box."))
    return redirect("workshop:box")
