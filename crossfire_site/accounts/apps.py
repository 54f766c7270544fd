from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "crossfire_site.accounts"

    def ready(self) -> None:
        from .authors import ensure_authors

        post_migrate.connect(ensure_authors, sender=self)
