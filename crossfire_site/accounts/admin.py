from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from crossfire_site.core.http import site_of

from .models import User
from .names import name_key
from .services.authors import dismiss_idle_staff, settle_staff
from .services.members import ask_for_address

PASSWORD_HASH = "crossfire.password_hash"


@admin.register(User)
class MemberAdmin(UserAdmin):  # type: ignore[type-arg]
    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Hash first: Django would do it in its transaction, while SQLite's other writers wait."""
        if request.method == "POST":
            request.META[PASSWORD_HASH] = make_password(request.POST.get("password1", ""))
        return super().add_view(request, *args, **options)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        form.instance.password = request.META[PASSWORD_HASH]
        return ModelForm.save(form, commit=False)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """An address that an admin types must be confirmed too."""
        typed, obj.email = obj.email, form.initial.get("email", "")
        super().save_model(request, obj, form, change)
        if typed != obj.email and ask_for_address(
            user=obj, address=typed, site=site_of(request), language=obj.language
        ):
            message = _("%(address)s will be used once %(name)s has confirmed it.")
            self.message_user(request, message % {"address": typed, "name": obj})

    def save_related(self, request: HttpRequest, form: Any, *args: Any) -> None:
        """Joining the Authors is enough to get into the admin, and leaving them to be out of it."""
        super().save_related(request, form, *args)
        member = User.objects.filter(pk=form.instance.pk)
        if "groups" in form.changed_data:
            settle_staff(member, is_staff=form.cleaned_data["is_staff"])
        if {"groups", "user_permissions", "is_superuser"}.intersection(form.changed_data):
            dismiss_idle_staff(member)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        if key := name_key(search_term):
            found |= queryset.filter(name_key__contains=key)
        return found, has_duplicates
