from codecs import BOM_UTF8
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from crossfire_site.core.http import Refusal, download, wants_partial
from crossfire_site.core.imports import Report
from crossfire_site.studio.admin import part
from crossfire_site.studio.importing import ImportingAdmin

from .. import deck_file, words
from ..bots.measuring.balance import Findings
from ..models import Deck, LabRun
from ..pdf.deck import font_notice_for, pdf_of
from ..presenters.cards import faces, house_rules
from ..presenters.lab import charts
from ..services.decks import import_deck, take_turn
from ..services.lab import cancel_run, start_run
from .editor import Editor
from .forms import DeckForm, DeckImportForm, ExaminedDeck, LabRunForm, fields_of

MAX_RUNS_LISTED = 12
RULE_ROWS = (
    ("columns", "rows"),
    "exits",
    ("opening_hand", "hand_limit"),
    ("markers", "blanks"),
    "stall_turns",
    "tie_break",
)


@admin.register(Deck)
class DeckAdmin(ImportingAdmin):
    list_display = ("name", "size", "rules_in_words", "is_published")
    import_form = DeckImportForm
    max_bytes = deck_file.MAX_BYTES

    @admin.display(description=_("cards"))
    def size(self, deck: Deck) -> int:
        return len(deck.cards)

    @admin.display(description=_("house rules"))
    def rules_in_words(self, deck: Deck) -> str:
        return " · ".join(house_rules(deck.equipment[0])) or "–"

    @admin.display(description=_("cards"))
    def pictures(self, row: Deck) -> str:
        context = {
            "faces": faces(row.equipment[1]).values(),
            "rules": house_rules(row.equipment[0]),
        }
        return render_to_string("admin/cardgame/deck/parts.html#gallery", context)

    def take_turn(self) -> None:
        take_turn()

    def why_kept(self, row: Deck) -> str:
        return gettext("It is built in, and the site needs it.") if row.shipped else ""

    def get_fieldsets(self, request: HttpRequest, obj: Deck | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ("name", "is_published", "pictures")})]
        return [
            (None, {"fields": ("name", "is_published", "seen")}),
            (
                _("House rules"),
                {"fields": RULE_ROWS, "classes": [] if request.POST else ["collapse"]},
            ),
        ]

    def get_form(
        self, request: HttpRequest, obj: Deck | None = None, change: bool = False, **kw: Any
    ) -> Any:
        return self.form_for(request, DeckForm)

    def examine(self, request: HttpRequest, row: Deck | None) -> ExaminedDeck:
        examined = ExaminedDeck(request.POST)
        examined.full_clean()
        return examined

    def _copied(self, request: HttpRequest) -> Deck:
        """A new deck starts as a copy of another, or else of the standard one."""
        decks = {str(deck.pk): deck for deck in Deck.objects.all()}
        return decks.get(request.GET.get("copy", "")) or get_object_or_404(Deck, name=Deck.STANDARD)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        copied = self._copied(request)
        return fields_of(copied) | {"name": gettext("Copy of %(name).36s") % {"name": copied.name}}

    def editor_context(
        self, request: HttpRequest, row: Deck | None, form: DeckForm
    ) -> dict[str, Any]:
        if request.method == "POST":
            return Editor.read(request.POST).context()
        editor = Editor(list((row or self._copied(request)).equipment[1]))
        return editor.context() | {"font_notice": row and font_notice_for(row)}

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("edit/<slug:action>/", require_POST(self.edit), "edit"),
            self.route("<int:pk>/deck.<slug:kind>", self.download, "file"),
            self.route("<int:pk>/lab/", self.lab, "lab"),
            self.route("<int:pk>/lab/<int:run>/", self.lab, "lab"),
            *super().get_urls(),
        ]

    def edit(self, request: HttpRequest, action: str) -> HttpResponse:
        """Typing, or a fault in the fields, redraws only the pictures."""
        editor = Editor.read(request.POST)
        if action == "edit" or (editor.fault and action != "remove"):
            answer = part(request, "admin/cardgame/deck/parts.html#pictures", editor.context())
            return retarget(answer, "#pictures")
        editor.act(action, request.POST.get("value", ""))
        return part(request, "admin/cardgame/deck/parts.html#editor", editor.context())

    def download(self, request: HttpRequest, pk: int, kind: str) -> HttpResponse:
        deck = self.find(request, pk)
        if kind == "pdf":
            return download(pdf_of(deck), f"{deck}.pdf", "application/pdf")
        if kind == "csv":  # without the mark, Excel would not take it as UTF-8
            content = BOM_UTF8 + deck_file.DeckFile(*deck.equipment).canonical.encode()
            return download(content, f"{deck}.csv", "text/csv; charset=utf-8")
        raise Http404

    def lab(self, request: HttpRequest, pk: int, run: int = 0) -> HttpResponse:
        deck = self.find(request, pk)
        shown = get_object_or_404(deck.lab_runs, pk=run) if run else deck.lab_runs.first()
        form = LabRunForm(request.POST if "games" in request.POST else None)
        if request.method == "POST" and (changed := self._press(request, deck, shown, form)):
            return redirect("admin:cardgame_deck_lab", pk, changed.pk)
        context: dict[str, Any] = {"original": deck, "run": shown}
        context["may_run"] = self.has_change_permission(request, deck)
        if shown:
            context["is_stale"] = shown.equipment != deck.equipment
            context["bot"] = words.BOTS[shown.level][0]
            context |= charts(Findings(shown.tally), shown.equipment[1]) if shown.played else {}
        if wants_partial(request):
            return part(request, "admin/cardgame/deck/lab.html#findings", context)
        context |= {
            "form": form,
            "runs": deck.lab_runs.defer("cards", "tally")[:MAX_RUNS_LISTED],
        }
        return self.page(request, "admin/cardgame/deck/lab.html", title=_("Balance lab"), **context)

    def _press(
        self, request: HttpRequest, deck: Deck, run: LabRun | None, form: LabRunForm
    ) -> LabRun | None:
        """Start or Cancel. It gives the run to show next."""
        if not self.has_change_permission(request, deck):
            raise PermissionDenied
        if run and "cancel" in request.POST:
            cancel_run(run=run)
            return run
        try:
            return start_run(deck=deck, **form.cleaned_data) if form.is_valid() else None
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
            return None

    def read_import(self, content: bytes, is_preview: bool) -> deck_file.DeckFile:
        return deck_file.read_deck(content)

    def store_import(
        self,
        found: deck_file.DeckFile,
        options: dict[str, Any],
        is_rehearsal: bool,
        previewed: str = "",
    ) -> Report:
        return import_deck(found=found, is_rehearsal=is_rehearsal, previewed=previewed, **options)
