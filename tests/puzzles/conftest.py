from datetime import datetime

import pytest
from django.utils import timezone

from puzzles.models import Challenge


@pytest.fixture
def solution(site):
    return Challenge.objects.get(number=1).solution


@pytest.fixture
def set_time(monkeypatch):
    def set_to(text):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{text}Z"))

    return set_to
