"""The site that `78dcb04` stored, in format version 2, opened by today's code.

Beside its database and backup, `tests/data/stored/78dcb04/` has:

- `answers.json.gz`: by person and address, what that release answered just before it stopped;
- `notes.json`: each person's cookies, the site's links, and what a test needs to play on.
"""

import gzip
import json
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import httpx

from tests import prepared
from tests.promise.mailbox import open_mailbox
from tests.promise.processes import clock_at, printed, running
from tests.support import DATA, TOP, post

SAMPLE = DATA / "stored" / "78dcb04"
ANSWERS = json.loads(gzip.decompress((SAMPLE / "answers.json.gz").read_bytes()))
NOTES = json.loads((SAMPLE / "notes.json").read_text())
LINKS = NOTES["links"]

NEXT_DAY = datetime(2025, 6, 3, 10, tzinfo=UTC)
"""The site is always opened on the day after it was stored, so nothing in it ever runs out."""


def environment(folder, database_url):
    return {
        "CROSSFIRE_DATA": str(folder),
        "CROSSFIRE_BACKUPS": "off",
        "DATABASE_URL": database_url,
        **clock_at(NEXT_DAY),
    }


class Browser(httpx.Client):
    def read(self, url):
        answer = self.get(url, headers={"Accept": "application/json"}).raise_for_status()
        return answer.text if url.endswith(".csv") else answer.json()

    def page(self, url):
        return self.get(url).raise_for_status().text

    def do(self, url, **fields):
        answer = post(self, url, **fields)
        assert answer.is_redirect, f"POST {url} got {answer.status_code}"


class StoredSite:
    def __init__(self, url, transport, mailbox):
        self.url = url
        self.transport = transport
        self.mailbox = mailbox

    def __getitem__(self, person):
        """Their browser, with the cookies that the release left in it."""
        browser = Browser(base_url=self.url, transport=self.transport, timeout=60)
        for name, value in NOTES["cookies"].get(person, {}).items():
            browser.cookies.set(name, value, domain="127.0.0.1")
        return browser

    def new_device(self):
        browser = self["nobody"]
        browser.get("/cards/")
        return browser


@contextmanager
def opened(env):
    prepared.fill(env)
    with ExitStack() as stack:
        mailbox = stack.enter_context(open_mailbox())
        env = env | mailbox.env
        server = stack.enter_context(running(TOP, env, "serve", "--port", "0", "--no-worker"))
        url = printed(server, r"http://[^/]+")
        stack.enter_context(running(TOP, env, "work", "chores"))
        yield StoredSite(url, stack.enter_context(httpx.HTTPTransport(verify=False)), mailbox)
