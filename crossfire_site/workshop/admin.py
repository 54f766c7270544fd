"""An admin can look at anything in a box, and remove it. That takes it from everyone."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.presenters.editor import loose_tiles

from . import presenters
from .models import Box, OwnChallenge, OwnSet
from .selectors import keys_in
from .services import boxes, sets
from .services.removal import destroy


class RemovingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_per_page = 40
    ordering = ("-pk",)

    class Media:
        css = {"all": ("css/board.css", "css/editors.css", "css/admin.css")}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def challenges_in(self, row: Any) -> QuerySet[OwnChallenge]:
        raise NotImplementedError

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own list would miss the challenges, which no foreign key takes along."""
        line = gettext("{}, with everyone’s progress on it. Challenges that go: {}.")
        lines = [format_html(line, row, self.challenges_in(row).count()) for row in objs]
        return lines, {self.opts.verbose_name_plural: len(objs)}, set(), []

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        keys = set(self.challenges_in(obj).values_list("key", flat=True))
        for key in keys:  # with the earlier boards that others have kept
            destroy(OwnChallenge.objects.filter(key=key))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


@admin.register(Box)
class BoxAdmin(RemovingAdmin):
    list_display = ("__str__", "set_count", "challenge_count", "seen_at")
    fields = ("set_count", "challenge_count", "seen_at")
    search_fields = ("player__user__username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Box]:
        rows = Box.objects.select_related("player__user").order_by("-pk")
        return rows.annotate(held=Count("challenges"))

    @admin.display(description=_("tile sets"))
    def set_count(self, row: Box) -> int:
        return row.sets.count()

    @admin.display(description=_("challenges"), ordering="held")
    def challenge_count(self, row: Any) -> int:
        return int(row.held)

    def challenges_in(self, row: Box) -> QuerySet[OwnChallenge]:
        return row.challenges.all()

    def delete_model(self, request: HttpRequest, obj: Box) -> None:
        with boxes.opened(obj.player):
            super().delete_model(request, obj)
            boxes.remove_box(player=obj.player)


@admin.register(OwnSet)
class OwnSetAdmin(RemovingAdmin):
    list_display = fields = ("name", "tiles", "box", "created_at")
    list_select_related = ("box__player__user",)
    search_fields = ("name", "box__player__user__username")

    @admin.display(description=_("tiles"))
    def tiles(self, row: OwnSet) -> str:
        template = "admin/puzzles/tileset/parts.html#tiles"
        return render_to_string(template, loose_tiles(row.tiles.tiles))

    def challenges_in(self, row: OwnSet) -> QuerySet[OwnChallenge]:
        return row.box.challenges.filter(set_key=row.key)

    def delete_model(self, request: HttpRequest, obj: OwnSet) -> None:
        with boxes.opened(obj.box.player):
            super().delete_model(request, obj)
            sets.delete_set(player=obj.box.player, key=obj.key)


@admin.register(OwnChallenge)
class OwnChallengeAdmin(RemovingAdmin):
    list_display = ("picture", "__str__", "box", "verdict", "level", "created_at")
    list_display_links = ("__str__",)
    list_select_related = ("box__player__user",)
    list_filter = ("verdict",)
    fields = ("picture", "title", "number", "box", "verdict", "level", "created_at")
    search_fields = ("title", "=key", "box__player__user__username")
    search_help_text = _("A title, a member’s name, or a challenge’s link.")

    @admin.display(description=_("Board"))
    def picture(self, row: OwnChallenge) -> str:
        return presenters.picture(row.puzzle)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        term = keys_in(search_term)[0] if "/challenges/" in search_term else search_term
        return super().get_search_results(request, queryset, term)

    def challenges_in(self, row: OwnChallenge) -> QuerySet[OwnChallenge]:
        return OwnChallenge.objects.filter(key=row.key)
