from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "crossfire_site.accounts"

    def ready(self) -> None:
        from .authors import ensure_authors
        from .open_forms import remember_csrf_secret

        post_migrate.connect(ensure_authors, sender=self)
        user_logged_in.connect(remember_csrf_secret)
