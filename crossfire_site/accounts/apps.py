from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import m2m_changed, post_migrate, pre_delete
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "crossfire_site.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from . import presenters  # noqa: F401  (it registers its composers)
        from .models import User
        from .services.authors import dismiss_former_authors, empty_group, ensure_authors
        from .visitors import remember_guest_secret

        post_migrate.connect(ensure_authors, sender=self)
        m2m_changed.connect(dismiss_former_authors, sender=User.groups.through)
        pre_delete.connect(empty_group, sender="auth.Group")
        user_logged_in.connect(remember_guest_secret)
