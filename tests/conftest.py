from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, settings

from cardgame.services.clocks.sweep import sweep
from crossfire_site.accounts.models import User
from crossfire_site.hosting.heartbeats import beat
from tests import builtin_rows
from tests.seeding import sitecustomize as seeding
from tests.support import PASSWORD, site_on_the_test_database

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before tests are chosen by their marks
def pytest_collection_modifyitems(items):
    """A test that has no database would only repeat itself on a second kind."""
    for item in items:
        has_fixture = "django_db_setup" in item.fixturenames
        if not (has_fixture or item.get_closest_marker("django_db")):
            item.add_marker("once")


@pytest.fixture(autouse=True)
def seeded(request):
    seeding.start_test(request.node.nodeid)


@pytest.fixture
def site(db):
    """A database with the built-in challenges and deck, and no stock of fresh ones."""
    builtin_rows.load()


@pytest.fixture
def shared_site(transactional_db):
    """The same, committed, so that other threads and processes see it."""
    builtin_rows.keep_content_type_ids()
    builtin_rows.load()


@pytest.fixture(scope="session")
def server_process(django_db_setup):
    with site_on_the_test_database() as running:
        yield running


@pytest.fixture
def server(server_process, shared_site):
    """The address of a real server on the test database."""
    return server_process.url


@pytest.fixture
def member(db):
    return User.objects.create_user("Morgan", "morgan@example.com", PASSWORD)


@pytest.fixture
def member_client(member):
    client = Client()
    client.force_login(member)
    return client


@pytest.fixture
def author(db):
    user = User.objects.create_user("Robin", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Authors"))
    return user


@pytest.fixture
def author_client(author):
    client = Client()
    client.force_login(author)
    return client


@pytest.fixture
def set_time(monkeypatch):
    def set_to(text):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{text}Z"))

    return set_to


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
            beat("web", now)

    return seconds
