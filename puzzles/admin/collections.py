from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from crossfire_site.common.studio.admin import StudioAdmin
from crossfire_site.common.studio.forms import GuardedForm, plain_text

from .. import selectors
from ..models import Collection, Entry
from ..services.catalogue import add_to_collection
from . import challenge_list as listing


class CollectionForm(GuardedForm):
    def related_state(self, row: Collection) -> object:
        return list(row.entries.values_list("challenge", "position"))

    def clean_title(self) -> str:
        plain_text(title := self.cleaned_data["title"])
        return str(title)


class EntryInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Entry
    fields = ("position", "picture", "challenge", "standing")
    readonly_fields = ("picture", "standing")
    autocomplete_fields = ("challenge",)
    extra = 1

    @admin.display(description=_("picture"))
    def picture(self, entry: Entry) -> str:
        return listing.picture(entry.challenge) if entry.pk else ""

    @admin.display(description=_("status"))
    def standing(self, entry: Entry) -> str:
        return listing.standing(entry.challenge) if entry.pk else ""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "position":
            kwargs |= {"required": False, "help_text": _("Leave it empty for the end.")}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=selectors.numbered())


@admin.register(Collection)
class CollectionAdmin(StudioAdmin):
    form = CollectionForm
    fields = ("title", "seen")
    inlines = (EntryInline,)
    list_display = ("title", "size")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("entries"))

    @admin.display(description=_("challenges"))
    def size(self, collection: Any) -> int:
        return int(collection.size)

    def view_on_site(self, collection: Collection) -> str | None:
        return collection.get_absolute_url() if selectors.collected(collection) else None

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        entries = formset.save(commit=False)
        for entry in formset.deleted_objects:
            entry.delete()
        for entry in sorted(entries, key=lambda entry: entry.position is None):
            if entry.position is not None:
                entry.save()
                continue
            Entry.objects.filter(pk=entry.pk).delete()
            add_to_collection(collection=form.instance, challenge=entry.challenge)
