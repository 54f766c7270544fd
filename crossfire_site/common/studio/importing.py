"""The admin's import page: choose a file, see what it would do, and confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..imports import Effect, Rejected, Report, check_size
from .admin import StudioAdmin

MOST_PREVIEWED = 100
MOST_CARRIED = 2_000_000
"""The preview carries the packed file in a form field, and Django limits those."""


class ImportForm(forms.Form):
    """A subclass adds the import's options."""

    file = forms.FileField(label=gettext_lazy("File"), required=False)


class ImportingAdmin(StudioAdmin):
    change_list_template = "admin/studio/change_list.html"
    import_form: type[ImportForm]
    most_bytes: int

    def run_import(
        self, request: HttpRequest, content: bytes, options: dict[str, Any], is_rehearsal: bool
    ) -> Report:
        raise NotImplementedError

    def pictures(self, row: Any) -> str:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        return [self.route("import/", self.import_view, "import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        is_sent = request.method == "POST"
        form = self.import_form(request.POST, request.FILES) if is_sent else self.import_form()
        context: dict[str, Any] = {"form": form}
        try:
            if "carried" in request.POST:
                return self._confirm(request)
            if form.is_valid():
                context |= self._preview(request, form.cleaned_data)
        except Rejected as rejected:
            context["faults"] = rejected.faults
        title = _("Import %(things)s") % {"things": self.opts.verbose_name_plural}
        return self.page(request, "admin/studio/import.html", title=title, **context)

    def _preview(self, request: HttpRequest, options: dict[str, Any]) -> dict[str, Any]:
        if not (file := options.pop("file")):
            raise Rejected(_("Choose a file."))
        content = file.read(self.most_bytes + 1)
        check_size(content, self.most_bytes)
        options["file"] = file.name
        carried = signing.dumps([content.decode("latin-1"), options], salt="import", compress=True)
        if len(carried) > MOST_CARRIED:
            raise Rejected(_("This file is too large for this page. Split it, or use the command."))
        report = self.run_import(request, content, options, True)
        news_first = sorted(report.changes, key=lambda change: change.effect is Effect.SAME)
        return {
            "report": report,
            "carried": carried,
            "changes": [
                (*change, self.pictures(change.row)) for change in news_first[:MOST_PREVIEWED]
            ],
            "unshown": max(len(news_first) - MOST_PREVIEWED, 0),
        }

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        try:
            text, options = signing.loads(request.POST["carried"], salt="import")
        except signing.BadSignature:
            raise Rejected(_("The preview was damaged. Choose the file again.")) from None
        report = self.run_import(request, text.encode("latin-1"), options, False)
        for effect, row in report.changes:
            if effect is Effect.ADDED:
                self.log_addition(request, row, _("Imported."))
            elif effect is Effect.CHANGED:
                self.log_change(request, row, _("Changed by an import."))
        self.message_user(request, report.summary, messages.SUCCESS)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
