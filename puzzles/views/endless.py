"""The daily archive, and fresh challenges."""

from contextlib import suppress
from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import form_view, go_to
from crossfire_site.core.zones import zone_of
from crossfire_site.hosting.background import enqueue_once
from crossfire_site.hosting.throttles import throttle

from .. import builtin, forms
from ..engine.challenge import Level, Mode
from ..presenters.day import month
from ..selectors.dailies import FIRST_DAY, daily_marks, streak
from ..services.fresh import Kind, take
from ..tasks import refill_stock


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    zone, marks = zone_of(request), daily_marks(player)
    today = shown = timezone.localdate(timezone=zone)
    with suppress(ValueError):
        shown = date.fromisoformat(f"{request.GET.get('month')}-01")
    first = min(max(shown, FIRST_DAY), today).replace(day=1)
    context = {
        "month": month(first, FIRST_DAY, today, marks),
        "today": today,
        "zone": zone,
        "streak": streak(player, zone),
    }
    return render(request, "puzzles/archive.html", context)


@throttle("heavy")
@form_view
@never_cache
def fresh(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = forms.FreshForm(initial=forms.read_filters(request.GET))
        return render(request, "puzzles/fresh.html", {"form": form})
    form = forms.FreshForm(request.POST)
    if not form.is_valid():
        return render(request, "puzzles/fresh.html", {"form": form}, status=422)
    data = form.cleaned_data
    kind = Kind(builtin.SIZES[data["size"]], Mode(data["mode"]), Level(data["level"]))
    challenge = take(kind=kind, player=current_player(request))
    enqueue_once(refill_stock.module_path)
    if challenge.given_at:
        text = _("New ones of this kind have run out for now, so here is an earlier one.")
        messages.info(request, text)
    return go_to(request, challenge.get_absolute_url())
