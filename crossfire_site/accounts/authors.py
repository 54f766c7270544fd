"""The ready-made group whose members may use the studio, and nothing else of the admin."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

AUTHORS = "Authors"
STUDIO = {
    "puzzles": ("challenge", "tileset", "collection", "entry"),
    "cardgame": ("deck", "trial"),
}


def ensure_authors(**signal: Any) -> None:
    group, _created = Group.objects.get_or_create(name=AUTHORS)
    for app, models in STUDIO.items():
        create_permissions(apps.get_app_config(app), verbosity=0)  # their own turn comes later
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=app, content_type__model__in=models)
        )
