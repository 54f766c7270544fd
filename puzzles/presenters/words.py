"""What visitors read for the engine's terms."""

from django.utils.translation import gettext_lazy as _

from ..engine.challenge import Level, Mode

MODES = {
    Mode.PEACE: _("Peace"),
    Mode.PIRATES: _("Pirates win"),
    Mode.NAVY: _("Navy wins"),
    Mode.WAR: _("Total war"),
}

GOALS = {
    Mode.PEACE: _("No ship may be hit."),
    Mode.PIRATES: _("Every navy ship must be hit, and no pirate."),
    Mode.NAVY: _("Every pirate must be hit, and no navy ship."),
    Mode.WAR: _("Every ship must be hit."),
}

LEVELS = {
    Level.STARTER: _("Starter"),
    Level.JUNIOR: _("Junior"),
    Level.EXPERT: _("Expert"),
    Level.MASTER: _("Master"),
    Level.WIZARD: _("Wizard"),
}
