from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WorkshopConfig(AppConfig):
    name = "crossfire_site.workshop"
    verbose_name = _("Players’ boxes")
