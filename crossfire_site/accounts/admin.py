from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from .authors import AUTHORS
from .models import User


@admin.register(User)
class MemberAdmin(UserAdmin):  # type: ignore[type-arg]
    def save_related(self, request: HttpRequest, form: Any, *args: Any) -> None:
        """Joining the Authors is enough to get into the admin."""
        super().save_related(request, form, *args)
        if "groups" in form.changed_data:
            User.objects.filter(pk=form.instance.pk, groups__name=AUTHORS).update(is_staff=True)
