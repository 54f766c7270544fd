"""The admin's import page: choose a file, see what it would do, and confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crossfire_site.core.imports import Change, Effect, Rejected, Report, check_size

from ..hosting.body_limits import body_limit
from .admin import StudioAdmin
from .history import log_all

MAX_PREVIEWED = 100
MAX_CARRIED = 2_000_000
"""The preview carries the packed file in a form field, and Django limits those."""


class ImportForm(forms.Form):
    """A subclass adds the import's options."""

    file = forms.FileField(label=gettext_lazy("File"), required=False)


def _history_line(change: Change) -> tuple[Any, int, str]:
    flag = ADDITION if change.effect is Effect.ADDED else CHANGE
    return change.row, flag, " ".join([_("Imported."), change.detail]).strip()


class ImportingAdmin(StudioAdmin):
    change_list_template = "admin/studio/change_list.html"
    import_form: type[ImportForm]
    max_bytes: int

    def read_import(self, content: bytes, is_preview: bool) -> Any:
        """What the file holds, as an object with `notices`. It may be slow, and takes no lock."""
        raise NotImplementedError

    def store_import(
        self, found: Any, options: dict[str, Any], is_rehearsal: bool, previewed: str = ""
    ) -> Report:
        """It stores nothing in a rehearsal, or if its report's stamp is not the one `previewed`."""
        raise NotImplementedError

    def pictures(self, row: Any) -> str:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        importing = self.route("import/", self.import_view, "import")
        body_limit(self.max_bytes)(importing.callback)
        return [importing, *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        is_sent = request.method == "POST"
        form = self.import_form(request.POST, request.FILES) if is_sent else self.import_form()
        context: dict[str, Any] = {"form": form}
        try:
            if "carried" in request.POST:
                if not (again := self._confirm(request)):
                    return redirect(self._url_name("changelist"))
                context |= again
            elif form.is_valid():
                content = self._upload(options := form.cleaned_data)
                found = self.read_import(content, is_preview=True)
                report = self.store_import(found, options, is_rehearsal=True)
                context |= self._preview(content, options, found, report)
        except Rejected as rejected:
            context["faults"] = rejected.faults
        title = _("Import %(things)s") % {"things": self.opts.verbose_name_plural}
        return self.page(request, "admin/studio/import.html", title=title, **context)

    def _upload(self, options: dict[str, Any]) -> bytes:
        if not (file := options["file"]):
            raise Rejected(_("Choose a file."))
        content: bytes = file.read(self.max_bytes + 1)
        check_size(content, self.max_bytes)
        options["file"] = file.name
        return content

    def _preview(
        self, content: bytes, options: dict[str, Any], found: Any, report: Report
    ) -> dict[str, Any]:
        report.notices += found.notices
        packed = [content.decode("latin-1"), options, report.stamp]
        if len(carried := signing.dumps(packed, salt="import", compress=True)) > MAX_CARRIED:
            raise Rejected(_("This file is too large for this page. Split it, or use the command."))
        news_first = sorted(report.changes, key=lambda change: change.effect is Effect.SAME)
        return {
            "report": report,
            "carried": carried,
            "changes": [(one, self.pictures(one.row)) for one in news_first[:MAX_PREVIEWED]],
            "unshown": max(len(news_first) - MAX_PREVIEWED, 0),
        }

    def _confirm(self, request: HttpRequest) -> dict[str, Any] | None:
        """Import it, unless it would no longer do what was previewed: then preview it again."""
        try:
            text, options, stamp = signing.loads(request.POST["carried"], salt="import")
        except signing.BadSignature:
            raise Rejected(_("The preview was damaged. Choose the file again.")) from None
        content = text.encode("latin-1")
        found = self.read_import(content, is_preview=False)
        report = self.store_import(found, options, is_rehearsal=False, previewed=stamp)
        news = [change for change in report.changes if change.effect is not Effect.SAME]
        if news and report.stamp != stamp:  # with none, it is only a second press of Confirm
            return self._preview(content, options, found, report) | {"is_overtaken": True}
        log_all(request, map(_history_line, news))
        self.message_user(request, report.summary, messages.SUCCESS)
        return None
