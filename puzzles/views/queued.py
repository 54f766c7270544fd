"""Where a board's script sends its moves."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crossfire_site.core.http import Refusal, refusal_json, wants_json
from crossfire_site.hosting.throttles import address_of, count

from ..playable import Playable
from ..presenters.queued import state_of
from ..selectors.boards import progress_on
from ..services.queued import receive
from .page import page
from .play import after_an_edit
from .queue_format import StoredQueue
from .timer import current_solver, ensure_solver, hold_stopwatch, store_held_stopwatch

MANY_MOVES = 300
"""More than this take as long as a hint does."""


@require_POST
@never_cache
def moves(request: HttpRequest, playable: Playable) -> HttpResponse:
    try:
        response = _receive(request, playable, StoredQueue(request.POST))
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        progress = progress_on(playable, current_solver(request, playable))
        return page(request, playable, progress, refusal=refusal)
    hold_stopwatch(request, response, playable, None)
    return response


def _receive(request: HttpRequest, playable: Playable, stored: StoredQueue) -> HttpResponse:
    if stored.edition != playable.fingerprint:
        if wants_json(request):
            raise Refusal(_("Its maker has changed this challenge."), 409, "changed")
        return after_an_edit(request, playable, stored.edition)
    queue = stored.on(playable.puzzle)
    if len(queue.moves) > MANY_MOVES:
        count("solver", address_of(request))
    store_held_stopwatch(request, playable)
    player = ensure_solver(request, playable)
    change, refusal = receive(player=player, playable=playable, queue=queue)
    if wants_json(request):
        return JsonResponse({"state": state_of(playable, change.progress)})
    response = page(request, playable, change.progress, change, refusal)
    response.status_code = 200  # one move was refused, and not the queue
    return response
