from datetime import timedelta

import pytest
from django.utils import timezone

from cardgame.models import Pulse
from cardgame.services.time import sweep


@pytest.fixture
def wait(site, monkeypatch):
    """Lets seconds pass, with the site up unless told otherwise."""
    now = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    sweep()

    def seconds(count, up=True):
        nonlocal now
        now += timedelta(seconds=count)
        if up:
            Pulse.objects.update(at=now)

    return seconds
