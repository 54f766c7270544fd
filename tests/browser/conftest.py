import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium

expect.set_options(timeout=15_000)

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running
        yield chromium.launch(playwright)


@pytest.fixture
def visitor(server, browser):
    """Makes pages, each in a browser of its own. A script error or CSP violation fails the test."""
    contexts, errors = [], []

    def new_page(phone=False, **options):
        contexts.append(
            browser.new_context(base_url=server, **(PHONE if phone else DESK), **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
