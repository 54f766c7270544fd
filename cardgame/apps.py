from django.apps import AppConfig


class CardgameConfig(AppConfig):
    name = "cardgame"
    verbose_name = "Armada"

    def ready(self) -> None:
        from crossfire_site.live.streams import is_listening

        from .presenters import mail  # noqa: F401  (it registers its composer)
        from .services.clocks.presence import note_listener

        is_listening.connect(note_listener)
