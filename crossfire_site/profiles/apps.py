from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete


class ProfilesConfig(AppConfig):
    name = "crossfire_site.profiles"

    def ready(self) -> None:
        from crossfire_site.rooms.signals import pupil_removed
        from puzzles.views.browse import keep_skipped_lesson

        from .services.removal import clear_account, remove_player
        from .views import keep_guest_progress

        user_logged_in.connect(keep_guest_progress)  # every way in, the admin's included
        user_logged_in.connect(keep_skipped_lesson)
        pupil_removed.connect(remove_player)
        pre_delete.connect(clear_account, sender="accounts.User")
