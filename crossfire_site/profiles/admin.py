"""The admin deletes a member as they would delete themselves, and never loses its last admin."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from crossfire_site.accounts.admin import MemberAdmin
from crossfire_site.accounts.models import User
from crossfire_site.accounts.services.members import admins
from crossfire_site.core.http import Refusal

from .services.removal import STAND_IN, delete_member, is_only_admin

admin.site.unregister(User)


class MemberForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        rights = "is_active", "is_staff", "is_superuser"
        loses_one = any(self.initial[one] and not self.cleaned_data.get(one) for one in rights)
        if loses_one and is_only_admin(self.instance):
            message = _("This is the site’s only admin. Make someone else an admin first.")
            raise ValidationError(message)
        return super().clean()


@admin.register(User)
class RemovingMemberAdmin(MemberAdmin):
    form = MemberForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=STAND_IN)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Without Django's one transaction, for all of which SQLite's other writers would wait."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own list would name their History lines, which stay, and not their play."""
        line = _("{}, with their progress and rating. Their matches in play are forfeited.")
        lines = [format_html(line, user) for user in objs]
        counts = {User._meta.verbose_name_plural: len(objs)}
        protected = []
        if not admins().exclude(pk__in=[user.pk for user in objs]).exists():
            why = _("%(name)s, as the site would have no admin. Make someone else an admin first.")
            protected = [why % {"name": one} for one in objs if one.is_superuser and one.is_active]
        return lines, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        try:
            delete_member(user=obj)
        except Refusal as refusal:  # the other admin has left since the page was drawn
            messages.error(request, refusal.message)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
