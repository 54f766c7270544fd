from random import Random
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from crossfire_site.core.http import download
from crossfire_site.core.imports import Report
from crossfire_site.hosting.throttles import throttle
from crossfire_site.studio.admin import part
from crossfire_site.studio.importing import ImportingAdmin

from ..editor.challenge import ACTIONS, Editor
from ..engine.making.generator import random_islands
from ..engine.sketch import Sketch
from ..forms import read_count
from ..models import Challenge, Collection, TileSet
from ..presenters.pictures import svg_file
from ..selectors.challenges import numbered, open_tilesets, twins_of
from ..selectors.reasoning import CONTENT_FIELDS
from ..services import catalogue, importing
from ..transfer import files
from ..transfer.files import write_file
from . import challenge_list as listing
from .forms import ChallengeForm, ChallengeImportForm, ExaminedBoard, examine_board

IMPORT_SECONDS = 20


@admin.register(Challenge)
class ChallengeAdmin(ImportingAdmin):
    list_display = (
        *(listing.picture, "__str__", "number", "mode", listing.grading, listing.standing),
        *listing.FIGURES,
    )
    list_display_links = (listing.picture, "__str__")
    list_filter = (
        "status",
        "mode",
        "level",
        ("tileset", listing.TileSetFilter),
        "entries__collection",
    )
    list_per_page = 40
    ordering = ("-number",)
    search_fields = ("=number", "title")
    actions = (listing.publish, listing.retire, listing.export)
    import_form = ChallengeImportForm
    max_bytes = files.MAX_BYTES

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return numbered().order_by("-number")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[listing.FiguredList]:
        return listing.FiguredList

    def view_on_site(self, challenge: Challenge) -> str | None:
        return challenge.get_absolute_url() if challenge.is_public else None

    def take_turn(self) -> None:
        catalogue.take_turn()

    def why_kept(self, row: Challenge) -> str:
        if row.shipped:
            return gettext(
                "It is built in, so the next start would put it back. Retire it instead."
            )
        if catalogue.is_played(row) or row.editions.exists():
            return gettext(
                "People have played it, and would lose their progress. Retire it instead."
            )
        return ""

    def delete_model(self, request: HttpRequest, obj: Challenge) -> None:
        self.delete_queryset(request, Challenge.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> None:
        catalogue.delete_challenges(challenges=queryset)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """One with no title goes by a name like "Challenge 31"."""
        named = gettext("Challenge %(number)s") % {"number": ""}
        term = search_term.lower().removeprefix(named.lower())
        return super().get_search_results(request, queryset, term)

    def _tileset(self, request: HttpRequest, challenge: Challenge | None) -> TileSet:
        if challenge:
            return challenge.tileset
        if chosen := read_count(request.POST, "tileset") or read_count(request.GET, "tileset"):
            return get_object_or_404(TileSet, pk=chosen)
        return get_object_or_404(TileSet, name="classic")

    def get_fields(self, request: HttpRequest, obj: Challenge | None = None) -> list[Any]:
        fields = ["title", "level", "status", "publish_on", "daily_on"]
        if obj and not self.has_change_permission(request, obj):
            return ["mode", *fields]
        return [*fields, *(["collections"] if Collection.objects.exists() else [])]

    def get_form(
        self, request: HttpRequest, obj: Challenge | None = None, change: bool = False, **kw: Any
    ) -> Any:
        return self.form_for(request, ChallengeForm, tileset=self._tileset(request, obj))

    def examine(self, request: HttpRequest, row: Challenge | None) -> ExaminedBoard:
        return examine_board(self._tileset(request, row).tiles, request.POST)

    def editor_context(
        self, request: HttpRequest, row: Challenge | None, form: ChallengeForm
    ) -> dict[str, Any]:
        stored = Challenge.objects.filter(pk=row.pk).first() if row else None
        tileset = self._tileset(request, row)
        editor = self._editor(request, tileset, stored)
        context = editor.context(stored.number if stored else None, request.POST.get("wanted", ""))
        context |= {"tileset": tileset, "tilesets": open_tilesets(), "stored": stored}
        if stored:
            listing.add_figures([stored])
            columns: tuple[Any, ...] = (listing.grading, *listing.FIGURES)
            context["figures"] = [(show.short_description, show(stored)) for show in columns]
            context["picture"] = listing.picture(stored)
        return context

    def _editor(self, request: HttpRequest, tileset: TileSet, stored: Challenge | None) -> Editor:
        if request.method == "POST":
            return Editor.read(tileset.tiles, request.POST)
        if stored:
            return Editor(Sketch.of(stored.puzzle))
        editor = Editor(Sketch(tileset.tiles, laid=random_islands(tileset.tiles, Random()) or ()))
        if "suggest" in request.GET:
            editor.act("suggest", request.GET)
        return editor

    def save_model(
        self, request: HttpRequest, obj: Challenge, form: ChallengeForm, change: bool
    ) -> None:
        for name in (*CONTENT_FIELDS, "puzzle"):
            setattr(obj, name, getattr(form.examined.filled, name))
        catalogue.store(challenge=obj)
        catalogue.set_collections(challenge=obj, collections=form.cleaned_data["collections"])
        if twin := twins_of(form.puzzle).exclude(pk=obj.pk).first():
            text = gettext("It repeats %(twin)s, perhaps turned.") % {"twin": twin}
            self.message_user(request, text, messages.WARNING)
        today = Challenge.objects.filter(day=timezone.localdate()).first()
        if today and today.day in (obj.daily_on, form.was_daily_on):
            text = gettext("People have played today’s daily already, so it stays as it is.")
            self.message_user(request, text, messages.WARNING)
        elif obj.daily_on and obj.status != Challenge.Status.PUBLISHED:
            text = gettext("It will be the daily only if it is published by then.")
            self.message_user(request, text, messages.WARNING)

    def response_add(self, request: HttpRequest, obj: Challenge, *args: Any) -> HttpResponse:
        return self._to_play_test(request, obj) or super().response_add(request, obj, *args)

    def response_change(self, request: HttpRequest, obj: Challenge) -> HttpResponse:
        return self._to_play_test(request, obj) or super().response_change(request, obj)

    def _to_play_test(self, request: HttpRequest, challenge: Challenge) -> HttpResponse | None:
        if "_test" not in request.POST:
            return None
        if challenge.solution:
            return redirect("play_test:play", challenge.pk)
        text = gettext("It is saved, but it can be play-tested only with exactly one solution.")
        self.message_user(request, text, messages.WARNING)
        return redirect("admin:puzzles_challenge_change", challenge.pk)

    def get_urls(self) -> list[URLPattern]:
        edit = throttle("solver")(require_POST(self.edit))
        return [
            self.route("edit/<int:tileset>/<slug:action>/", edit, "edit"),
            self.route("<int:pk>/challenge.<slug:kind>", self.download, "file"),
            *super().get_urls(),
        ]

    def edit(self, request: HttpRequest, tileset: int, action: str) -> HttpResponse:
        if action not in ACTIONS:
            raise Http404
        editor = Editor.read(get_object_or_404(TileSet, pk=tileset).tiles, request.POST)
        editor.act(action, request.POST)
        number = read_count(request.POST, "number")
        context = editor.context(number, request.POST.get("wanted", ""))
        return part(request, "admin/puzzles/challenge/editor.html", context)

    def download(self, request: HttpRequest, pk: int, kind: str) -> HttpResponse:
        row = self.find(request, pk)
        name = f"challenge-{row.number}.{kind}"
        if kind == "svg":
            return download(svg_file(row.puzzle, str(row)), name, "image/svg+xml")
        if kind == "json":
            return download(write_file([row]), name, "application/json")
        raise Http404

    def read_import(self, content: bytes, is_preview: bool) -> files.ChallengeFile:
        seconds = IMPORT_SECONDS if is_preview else 3 * IMPORT_SECONDS
        return files.read_file(content, importing.stored_tilesets(), seconds)

    def store_import(
        self,
        found: files.ChallengeFile,
        options: dict[str, Any],
        is_rehearsal: bool,
        previewed: str = "",
    ) -> Report:
        return importing.import_file(
            found=found,
            publish=options["publish"],
            replace=options["replace"],
            is_rehearsal=is_rehearsal,
            previewed=previewed,
        )

    def pictures(self, row: Challenge | TileSet) -> str:
        if isinstance(row, TileSet):
            return str(_("tile set"))
        said = row.get_mode_display(), row.get_level_display(), listing.standing(row)
        return format_html("{}<small>{} · {} · {}</small>", listing.picture(row), *said)
