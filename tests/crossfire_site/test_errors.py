"""A program that asks for JSON gets its errors in JSON, and a browser gets a page."""

from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client

JSON = {"Accept": "application/json"}


def check(ask, status, code):
    answer, page = ask(JSON), ask({"Accept": "text/html"})
    assert (answer.status_code, page.status_code) == (status, status)
    assert answer.json()["code"] == code
    assert answer.json()["error"]
    assert page["Content-Type"].startswith("text/html")
    assert answer.get("Retry-After") == page.get("Retry-After")


def test_refusals(site, client, author_client, settings, set_time):
    strict = Client(enforce_csrf_checks=True)
    check(lambda accept: client.get("/", headers={"Host": "x", **accept}), 400, "bad_request")
    check(lambda accept: strict.post("/cards/new/", headers=accept), 403, "csrf")
    check(lambda accept: author_client.get("/admin/auth/group/", headers=accept), 403, "forbidden")
    check(lambda accept: client.get("/nowhere/", headers=accept), 404, "not_found")
    set_time("2027-01-01T12:00:00")
    settings.LIMITS = {"matches": (0, 60)}
    check(lambda accept: client.post("/cards/new/", headers=accept), 429, "throttled")


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [(ValueError, 500, "server_error"), (OperationalError, 503, "unavailable")],
)
def test_failures(db, error, status, code):
    client = Client(raise_request_exception=False)
    with patch("crossfire_site.hosting.throttles.count", side_effect=error):
        check(lambda accept: client.post("/cards/new/", headers=accept), status, code)
