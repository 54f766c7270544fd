from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player, resume_link
from puzzles.presenters.editor import loose_tiles
from puzzles.selectors import marks

from .. import limits, pages, selectors
from .finding import in_box

SHARED_A_PAGE = 24


@require_safe
@in_box
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    shelves = [
        (shelf, count, loose_tiles(shelf.tiles.tiles))
        for shelf, count in selectors.shelves_of(player)
    ]
    own = [one for one in shelves if one[0].own]
    held = selectors.challenges_of(player).count()
    shared = Paginator(selectors.shared_with(player), SHARED_A_PAGE)
    page = shared.get_page(request.GET.get("page"))
    context = {
        "own": own,
        "others": [one for one in shelves if not one[0].own],
        "page": page,
        "shared": pages.items(page, marks(player)),
        "held": held,
        "resume_link": resume_link(request, player) if own or held else "",
        "limits": limits,
    }
    return render(request, "workshop/home.html", context)
