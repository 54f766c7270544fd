"""Why a row cannot be deleted. The admin would blame the author's permissions."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin import actions
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _


def refusal_page(page: Any, request: HttpRequest, rows: Iterable[Any]) -> HttpResponse | None:
    """If any of these is kept, a page that says why."""
    reasons = [(row, page.why_kept(row)) for row in rows]
    kept = [(row, reason) for row, reason in reasons if reason]
    if not kept:
        return None
    response: HttpResponse = page.page(
        request, "admin/studio/kept.html", title=_("Nothing was deleted"), kept=kept
    )
    response.status_code = 403
    return response


@admin.action(permissions=["delete"])
def delete_selected(page: Any, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
    refusal = refusal_page(page, request, chosen)
    if refusal and "post" not in request.POST:  # so far the author has only asked
        refusal.status_code = 200
    return refusal or actions.delete_selected(page, request, chosen)
