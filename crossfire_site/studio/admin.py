from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin import actions
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.forms import Script
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from crossfire_site.accounts.visitors import draft_owners
from crossfire_site.core.http import as_partial

from .forms import LOST, GuardedForm
from .history import FORM_KEY, form_key, new_form_key, save_mark, saved_under


def part(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return as_partial(render(request, template, context), "editor")


class StudioAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A save holds a lock, which on SQLite stops every player. So slow work has a place before it,
    in `examine`, and one after it, in `editor_context`."""

    class Media:
        css = {
            "all": (
                "css/board.css",
                "css/hint.css",
                "css/tray.css",
                "css/cards.css",
                "css/editors.css",
                "css/admin.css",
            )
        }
        js = (Script("js/presses.js", type="module"),)

    def take_turn(self) -> None:
        """Until this transaction ends, other authors wait here."""
        raise NotImplementedError

    def examine(self, request: HttpRequest, row: Any) -> object:
        """The slow part of judging a save, for the form's `examined`."""
        return None

    def editor_context(self, request: HttpRequest, row: Any, form: Any) -> dict[str, Any]:
        """What the form's page shows beside its fields."""
        return {}

    def is_lost(self, row: Any) -> bool:
        """Whether a form that was opened on this row can no longer be saved to it."""
        return row is None

    def why_kept(self, row: Any) -> str:
        """Why nobody may delete this row, if that is so."""
        return ""

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """A save locks the row first, so that two authors take turns."""
        row = super().get_object(request, object_id, from_field)
        if row and request.method == "POST" and connection.in_atomic_block:
            return self.model._default_manager.select_for_update().filter(pk=row.pk).first()
        return row

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: Any = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method == "POST":
            response = self._save(request, object_id, form_url, extra_context)
        elif not object_id and (made := saved_under(request, self.model, form_key(request.GET))):
            return redirect(self._url_name("change"), made.pk)  # Back, to a form that was saved
        else:
            response = super().changeform_view(request, object_id, form_url, extra_context)
        context = getattr(response, "context_data", {})
        if "adminform" in context:  # it is not rendered yet
            context[FORM_KEY] = form_key(request.POST) or new_form_key()
            context["draft_owners"] = draft_owners(request)
            context |= self.editor_context(request, context["original"], context["adminform"].form)
        return response

    def _save(
        self, request: HttpRequest, object_id: Any, form_url: str, extra_context: Any
    ) -> HttpResponse:
        """Work on a row that another author has taken away comes back as the form of a new one."""
        may_add = self.has_add_permission(request)
        if not (may_add or self.has_change_permission(request)):
            raise PermissionDenied
        mark = save_mark(request.POST)
        row = super().get_object(request, object_id) if object_id else None
        if object_id and may_add and self.is_lost(row):
            data = request.POST.copy()
            data[LOST] = "yes"
            request.POST = data  # type: ignore[assignment]
            object_id, form_url, row = None, reverse(self._url_name("add")), None
        request.examined = self.examine(request, row)  # type: ignore[attr-defined]
        with transaction.atomic():
            self.take_turn()
            if saved := saved_under(request, self.model, mark):
                answer = self.response_change if object_id else self.response_add
                return answer(request, saved)
            return super().changeform_view(request, object_id, form_url, extra_context)

    def form_for(self, request: HttpRequest, form: type[GuardedForm], **attributes: Any) -> Any:
        """A subclass of the form, which knows what `examine` found."""
        return type("Form", (form,), {"examined": getattr(request, "examined", None), **attributes})

    def construct_change_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        message = super().construct_change_message(request, *args, **kwargs)
        mark = save_mark(request.POST)
        return [*message, {"mark": mark}] if mark else message

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and self.why_kept(obj))

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        row = super().get_object(request, object_id)
        may_ask = row and self.has_delete_permission(request)
        refusal = refusal_page(self, request, [row] if may_ask else [])
        return refusal or super().delete_view(request, object_id, extra_context)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        if usual := actions.get("delete_selected"):
            actions["delete_selected"] = (delete_selected, *usual[1:])
        return actions

    def _url_name(self, page: str) -> str:
        return f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}"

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
