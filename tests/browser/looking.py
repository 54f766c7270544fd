"""What the tests that look at many pages share."""

from pathlib import Path

from django.conf import settings


def _script(name):
    return Path(__file__).with_name(name).read_text().strip().removesuffix(";")


FIND_FAULTS = _script("layout.js")
MEASURE_TABLE = _script("table.js")
ARE_BOARDS_KEPT = _script("kept.js")


def session_cookie(client):
    """With it, a browser is the same visitor as this test client."""
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
