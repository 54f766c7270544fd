"""What the tests that look at many pages share."""

from pathlib import Path

from django.conf import settings

FIND_FAULTS = Path(__file__).with_name("layout.js").read_text().strip().removesuffix(";")


def session_cookie(client):
    """With it, a browser is the same visitor as this test client."""
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
