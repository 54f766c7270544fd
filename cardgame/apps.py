from django.apps import AppConfig


class CardgameConfig(AppConfig):
    name = "cardgame"
    verbose_name = "Armada"
