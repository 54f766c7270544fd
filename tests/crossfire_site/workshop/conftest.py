import pytest

from crossfire_site.workshop import limits
from tests.boxes import Owner


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that no test depends on the speed of its machine."""
    monkeypatch.setattr(limits, "QUICK_SECONDS", 60)


@pytest.fixture
def owner(site):
    return Owner()
