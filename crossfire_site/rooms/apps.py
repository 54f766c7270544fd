from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "crossfire_site.rooms"

    def ready(self) -> None:
        from cardgame.signals import match_changed, match_ended, names_asked

        from .selectors.rooms import is_in_room_of
        from .services.results import note_ending, note_step

        match_ended.connect(note_ending)
        match_changed.connect(note_step)
        names_asked.connect(is_in_room_of)
