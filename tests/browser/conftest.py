import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium, fonts
from tests.armada import Game
from tests.browser.looking import session_cookie

expect.set_options(timeout=15_000)

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running
        yield chromium.launch(playwright, fonts.environment())


@pytest.fixture
def visitor(server, browser):
    """Makes pages, each in a browser of its own. A script error or CSP violation fails the test."""
    contexts, errors = [], []

    def new_page(phone=False, **options):
        # With a service worker, each test would fetch 20 boards ahead.
        usual = {"base_url": server, "service_workers": "block", **(PHONE if phone else DESK)}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page_of(visitor, server):
    """Makes a page that is the same visitor as a test client."""

    def new_page(client, **options):
        page = visitor(**options)
        page.context.add_cookies([session_cookie(client) | {"url": server}])
        return page

    return new_page


@pytest.fixture
def seat(page_of):
    """Opens a game's table, as south unless another client is given."""

    def sit(game, client=None, **options):
        page = page_of(client or game.south, **options)
        page.goto(game.url)
        return page

    return sit


@pytest.fixture
def table(seat, server):
    """Starts a match in a position. Gives south's desk, north's phone and the address."""

    def start(state):
        game = Game(state)
        return seat(game), seat(game, game.north, phone=True), server + game.url

    return start
