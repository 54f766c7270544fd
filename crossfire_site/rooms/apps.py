from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "crossfire_site.rooms"

    def ready(self) -> None:
        from cardgame.signals import match_changed, match_ended

        from .services.results import note_ending, note_step

        match_ended.connect(note_ending)
        match_changed.connect(note_step)
