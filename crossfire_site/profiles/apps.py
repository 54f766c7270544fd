from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ProfilesConfig(AppConfig):
    name = "crossfire_site.profiles"

    def ready(self) -> None:
        from .views import keep_guest_progress

        user_logged_in.connect(keep_guest_progress)  # every way in, the admin's included
