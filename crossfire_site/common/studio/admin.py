from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header

from ..http import PARTIAL_HEADER
from .forms import LOST


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)


def part(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, template, context)
    response[PARTIAL_HEADER] = "editor"
    return response


class StudioAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    class Media:
        css = {"all": ("css/board.css", "css/tray.css", "css/cards.css", "css/admin.css")}

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """A save locks the row first, so that two authors take turns."""
        row = super().get_object(request, object_id, from_field)
        if row and request.method == "POST" and connection.in_atomic_block:
            return self.model._default_manager.select_for_update().filter(pk=row.pk).first()
        return row

    def is_lost(self, row: Any) -> bool:
        """Whether a form that was opened on this row can no longer be saved to it."""
        return row is None

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: Any = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        """Work on a row that another author has taken away comes back as the form of a new one."""
        is_saving = object_id and request.method == "POST" and self.has_add_permission(request)
        if is_saving and self.is_lost(super().get_object(request, object_id)):
            data = request.POST.copy()
            data[LOST] = "yes"
            request.POST = data  # type: ignore[assignment]
            object_id, form_url = (
                None,
                reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_add"),
            )
        return super().changeform_view(request, object_id, form_url, extra_context)

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        """A page of this model's, for those who may at least view it."""

        def guarded(request: HttpRequest, **address: Any) -> HttpResponse:
            if not (self.has_view_permission(request) or self.has_add_permission(request)):
                raise PermissionDenied
            return view(request, **address)

        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=f"{prefix}_{name}")

    def find(self, request: HttpRequest, pk: int) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        return row

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        frame = self.admin_site.each_context(request) | {"opts": self.opts, "media": self.media}
        return render(request, template, frame | context)
