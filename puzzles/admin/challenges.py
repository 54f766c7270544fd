from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from ..engine.grading import grade
from ..models import Challenge, TileSet
from ..presenters import words
from ..presenters.board import board, named_islands
from ..presenters.play import judged_board
from ..selectors import path_of
from ..services.catalogue import save_challenge
from .forms import ISLAND_PREFIX, ChallengeForm, soundness

MOST_PICTURED = 4


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("picture", "__str__", "number", "mode", "level", "status")
    list_display_links = ("picture", "__str__")
    list_filter = ("status", "mode", "level")
    list_select_related = ("tileset",)
    list_per_page = 40
    ordering = ("-number",)
    search_fields = ("=number", "title")

    class Media:
        css = {"all": ("css/board.css", "css/admin.css")}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        """Generated challenges are not here: their links must never change."""
        return super().get_queryset(request).filter(number__isnull=False)

    @admin.display(description=_("picture"))
    def picture(self, challenge: Challenge) -> str:
        return render_to_string("puzzles/svg.html#picture", {"board": board(challenge.puzzle)})

    def view_on_site(self, challenge: Challenge) -> str | None:
        is_public = challenge.status == Challenge.Status.PUBLISHED
        return challenge.get_absolute_url() if is_public else None

    def has_delete_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        """The next start would bring a deleted built-in challenge back, so those are retired."""
        return super().has_delete_permission(request, obj) and not (obj and obj.shipped)

    def _tileset(self, challenge: Challenge | None) -> TileSet:
        return challenge.tileset if challenge else get_object_or_404(TileSet, name="classic")

    def get_fields(self, request: HttpRequest, obj: Challenge | None = None) -> list[Any]:
        if obj and not self.has_change_permission(request, obj):
            return ["picture", "mode", "title", "level", "status"]
        islands = [ISLAND_PREFIX + tile.id for tile in self._tileset(obj).tiles.islands]
        return ["mode", *islands, "navy", "pirate", "title", "level", "status"]

    def get_form(
        self, request: HttpRequest, obj: Challenge | None = None, change: bool = False, **kw: Any
    ) -> Any:
        return ChallengeForm.for_tileset(self._tileset(obj))

    def save_model(
        self, request: HttpRequest, obj: Challenge, form: ChallengeForm, change: bool
    ) -> None:
        assert form.puzzle
        save_challenge(challenge=obj, puzzle=form.puzzle)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.preview))
        return [
            path("preview/", view, name="puzzles_challenge_preview"),
            path("<int:pk>/preview/", view, name="puzzles_challenge_preview"),
            *super().get_urls(),
        ]

    def preview(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        """A picture of the form as it stands, and its solutions. Nothing is saved."""
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        stored = get_object_or_404(Challenge, pk=pk) if pk else None
        form = self.get_form(request, stored)(request.POST)
        form.is_valid()
        context: dict[str, Any] = {"form": form}
        if form.layout:
            context["board"] = named_islands(form.layout)
        if form.puzzle:
            shown = (form.found or [])[:MOST_PICTURED]
            context |= {
                "is_sound": len(shown) == 1,
                "soundness": soundness(form.found),
                "solutions": [judged_board(form.puzzle, solution) for solution in shown],
            }
            if len(shown) == 1 and (steps := path_of(form.puzzle)):
                context["level"] = words.LEVELS[grade(steps).level]
        return render(request, "admin/puzzles/challenge/preview.html", context)
