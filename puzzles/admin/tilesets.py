import json
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from crossfire_site.core.http import download
from crossfire_site.studio.admin import StudioAdmin, part
from crossfire_site.studio.forms import GuardedForm, plain_text

from .. import builtin
from ..editor.tileset import (
    BRUSHES,
    CANVAS,
    DrawingForm,
    after_stroke,
    canvas,
    drawn_tileset,
    read_cutting,
)
from ..engine import notation, tiles
from ..engine.cutting import Cutting
from ..forms import read_count
from ..models import TileSet
from ..presenters.editor import loose_tiles
from ..selectors.challenges import open_tilesets
from ..services.catalogue import take_turn
from ..transfer.files import write_file


def _fields_of(tileset: tiles.TileSet) -> dict[str, Any]:
    cutting = Cutting.of(tileset)
    drawing = json.dumps(cutting.write() if cutting else {})
    return {
        "drawing": drawing,
        **{key: getattr(tileset, key) for key in ("width", "height", "range")},
    }


class TileSetForm(GuardedForm, DrawingForm):
    name = forms.CharField(label=_("Name"), max_length=50, validators=[plain_text])

    class Meta:
        model = TileSet
        fields = ("name",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial.update(_fields_of(self.instance.tiles), name=str(self.instance))

    def clean_name(self) -> str:
        """Keeps what was typed as the title, and gives its slug."""
        row, typed = self.instance, self.cleaned_data["name"]
        if row.pk and typed == str(row):
            return str(row.name)
        if not (name := slugify(typed)):
            raise forms.ValidationError(gettext("The name needs a Latin letter or a digit."))
        row.title = typed
        return str(name)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            if self.instance.pk and DrawingForm.base_fields.keys().isdisjoint(self.changed_data):
                self.instance.definition["name"] = data["name"]  # its tiles keep their ids
            else:
                self._take_drawing(data)
        return data

    def _take_drawing(self, data: dict[str, Any]) -> None:
        try:
            tileset = drawn_tileset(read_cutting(data), data["name"], data["range"])
        except forms.ValidationError as error:
            self.add_error("drawing", error)
        else:
            self.instance.definition = notation.write_tileset(tileset)


@admin.register(TileSet)
class TileSetAdmin(StudioAdmin):
    list_display = ("__str__", "name", "size", "tiles", "challenges")
    actions = ("export",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[TileSet]:
        return open_tilesets().annotate(uses=Count("challenge"))

    @admin.display(description=_("size"))
    def size(self, row: TileSet) -> str:
        return f"{row.tiles.width} × {row.tiles.height}"

    @admin.display(description=_("tiles"))
    def tiles(self, row: TileSet) -> str:
        return render_to_string(
            "admin/puzzles/tileset/parts.html#tiles", loose_tiles(row.tiles.tiles)
        )

    @admin.display(description=_("challenges"), ordering="uses")
    def challenges(self, row: Any) -> int:
        return int(row.uses)

    @admin.action(description=_("Export as JSON Lines"), permissions=["view"])
    def export(self, request: HttpRequest, chosen: QuerySet[TileSet]) -> HttpResponse:
        return download(write_file((), chosen), "tilesets.jsonl", "application/jsonl")

    def has_change_permission(self, request: HttpRequest, obj: TileSet | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.is_in_use)

    def is_lost(self, row: TileSet | None) -> bool:
        return row is None or row.is_in_use

    def take_turn(self) -> None:
        take_turn()

    def why_kept(self, row: TileSet) -> str:
        if row.name in builtin.tilesets():
            return gettext("It is built in, and the site needs it.")
        return gettext("Challenges use it. Delete those first.") if row.is_in_use else ""

    def get_fields(self, request: HttpRequest, obj: TileSet | None = None) -> list[Any]:
        if obj and not self.has_change_permission(request, obj):
            return ["name", "size", "tiles"]
        return ["name", ("width", "height", "range"), "seen"]

    def get_form(
        self, request: HttpRequest, obj: TileSet | None = None, change: bool = False, **kw: Any
    ) -> Any:
        return TileSetForm

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        copied = TileSet.objects.filter(pk=read_count(request.GET, "copy")).first()
        return {"name": f"{str(copied)[:45]} copy", **_fields_of(copied.tiles)} if copied else {}

    def editor_context(
        self, request: HttpRequest, row: TileSet | None, form: TileSetForm
    ) -> dict[str, Any]:
        cutting = read_cutting({name: form[name].value() or "" for name in DrawingForm.base_fields})
        return canvas(cutting) | {"brushes": BRUSHES}

    def response_add(self, request: HttpRequest, obj: TileSet, *args: Any) -> HttpResponse:
        return _to_suggestion(request, obj) or super().response_add(request, obj, *args)

    def response_change(self, request: HttpRequest, obj: TileSet) -> HttpResponse:
        return _to_suggestion(request, obj) or super().response_change(request, obj)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("draw/", require_POST(self.draw), "draw"), *super().get_urls()]

    def draw(self, request: HttpRequest) -> HttpResponse:
        """The drawing after one stroke of a brush. Nothing is stored."""
        cutting = after_stroke(request.POST, request.POST.get("using", ""))
        return part(request, CANVAS, canvas(cutting))


def _to_suggestion(request: HttpRequest, row: TileSet) -> HttpResponse | None:
    address = f"{reverse('admin:puzzles_challenge_add')}?tileset={row.pk}&suggest"
    return redirect(address) if "_suggest" in request.POST else None
