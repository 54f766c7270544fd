"""Moving on from a board that an upgrade has replaced."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import ensure_player
from crossfire_site.core.http import go_to

from .. import selectors
from ..services.progress import open_board


@require_POST
def new_board(request: HttpRequest, number: int) -> HttpResponse:
    challenge = get_object_or_404(selectors.published(), number=number)
    open_board(player=ensure_player(request), board=challenge)
    return go_to(request, challenge.get_absolute_url())
