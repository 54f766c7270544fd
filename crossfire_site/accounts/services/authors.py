"""The ready-made group whose members may use the studio, and nothing else of the admin."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import QuerySet

from ..models import User

AUTHORS = "Authors"
STUDIO = {
    "puzzles": ("challenge", "tileset", "collection", "entry"),
    "cardgame": ("deck", "labrun"),
}


def ensure_authors(**signal: Any) -> None:
    group, _created = Group.objects.get_or_create(name=AUTHORS)
    for app, models in STUDIO.items():
        create_permissions(apps.get_app_config(app), verbosity=0)  # their own turn comes later
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=app, content_type__model__in=models)
        )


def settle_staff(member: QuerySet[User], *, is_staff: bool) -> None:
    """After their groups change. Leaving the Authors may have dismissed them, ahead of the rest."""
    member.update(is_staff=is_staff or member.filter(groups__name=AUTHORS).exists())


def dismiss_idle_staff(members: QuerySet[User]) -> None:
    """Those of them who have no permission left stop being staff."""
    idle = members.filter(is_superuser=False, user_permissions=None)
    idle.exclude(groups__permissions__isnull=False).update(is_staff=False)


def dismiss_former_authors(
    instance: User | Group, action: str, pk_set: set[int] | None, **signal: Any
) -> None:
    """Called when groups' members change, from either side. Django gives a clear no `pk_set`."""
    if action not in ("pre_remove", "pre_clear"):  # afterwards, who had been in is not known
        return
    leaving = User.groups.through.objects.filter(group__name=AUTHORS)
    own_side, other_side = ("user", "group") if isinstance(instance, User) else ("group", "user")
    leaving = leaving.filter(**{own_side: instance})
    if pk_set is not None:
        leaving = leaving.filter(**{f"{other_side}__in": pk_set})
    members = list(leaving.values_list("user", flat=True))
    leaving.delete()  # a moment early, so that only their other permissions count
    for pk in members:
        dismiss_idle_staff(User.objects.filter(pk=pk))


def empty_group(instance: Group, **signal: Any) -> None:
    """Deleting a group would take its members out with no signal."""
    instance.user_set.clear()
