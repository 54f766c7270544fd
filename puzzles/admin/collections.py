from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crossfire_site.studio.admin import StudioAdmin
from crossfire_site.studio.forms import GuardedForm, plain_text

from ..forms import read_numbers
from ..models import Challenge, Collection
from ..selectors.challenges import collected, numbered
from ..services.catalogue import arrange_collection, take_turn
from . import challenge_list as listing

MAX_COLLECTED = 500


class CollectionForm(GuardedForm):
    numbers = forms.CharField(
        label=_("Challenges, in order"),
        help_text=_(
            "Their numbers, like 1001, 1004, 31-35. A challenge’s own page can add it too."
        ),
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["numbers"] = ", ".join(map(str, self.related_state(self.instance)))

    def related_state(self, row: Collection) -> list[int | None]:
        return list(row.entries.values_list("challenge__number", flat=True))

    def clean_title(self) -> str:
        plain_text(title := self.cleaned_data["title"])
        return str(title)

    def clean_numbers(self) -> list[Challenge]:
        numbers = read_numbers(self.cleaned_data["numbers"], MAX_COLLECTED)
        found = numbered().in_bulk(numbers, field_name="number")
        for missing in (number for number in numbers if number not in found):
            text = gettext("There is no challenge %(number)s.")
            raise forms.ValidationError(text % {"number": missing})
        return [found[number] for number in numbers]


@admin.register(Collection)
class CollectionAdmin(StudioAdmin):
    form = CollectionForm
    list_display = ("title", "size")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("entries"))

    def get_fields(self, request: HttpRequest, obj: Collection | None = None) -> list[Any]:
        may_write = not obj or self.has_change_permission(request, obj)
        return ["title", "numbers", "seen"] if may_write else ["title"]

    @admin.display(description=_("challenges"))
    def size(self, collection: Any) -> int:
        return int(collection.size)

    def view_on_site(self, collection: Collection) -> str | None:
        return collection.get_absolute_url() if collected(collection) else None

    def take_turn(self) -> None:
        take_turn()

    def editor_context(
        self, request: HttpRequest, row: Collection | None, form: CollectionForm
    ) -> dict[str, Any]:
        entries = row.entries.select_related("challenge__tileset") if row else ()
        rows = [] if request.method == "POST" else [entry.challenge for entry in entries]
        return {"shelf": [(one, listing.picture(one), listing.standing(one)) for one in rows]}

    def save_related(self, request: HttpRequest, form: Any, *args: Any) -> None:
        arrange_collection(collection=form.instance, challenges=form.cleaned_data["numbers"])
