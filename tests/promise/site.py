"""A new site for the walk, on which every documented setting has a value of its own."""

import json
import shlex
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from tests import prepared
from tests.promise import docs
from tests.promise.facts import Facts, shape_of
from tests.promise.mailbox import open_mailbox
from tests.promise.processes import clock_at, printed, running
from tests.promise.proxy import OUTER_PROXY, Proxy
from tests.promise.visitor import SITE_URL, Visitor
from tests.support import TOP, free_port

NOW = datetime(2027, 1, 15, 12, tzinfo=UTC)

SETTINGS = {
    "CROSSFIRE_URL": SITE_URL,
    "CROSSFIRE_HOSTS": "games.example.org,other.example.org",
    "CROSSFIRE_PROXIES": f"127.0.0.1,{OUTER_PROXY}/32",
    "CROSSFIRE_SECRET_KEY": "a key for the walk, long and varied enough to pass the check",
    "CROSSFIRE_BACKUPS": "off",
    "CROSSFIRE_LOG": "requests",
    "CROSSFIRE_TIME_ZONE": "Pacific/Kiritimati",  # where NOW is on the 16th
    "CROSSFIRE_SMTP_USER": "postmaster",
    "CROSSFIRE_SMTP_PASSWORD": "stamps",
    "CROSSFIRE_MAIL_FROM": "walk@example.org",
}

WINDOW = 1000
"""Each throttle's window is another multiple of this, so `Retry-After` tells which one refused."""

CONSOLE = f"import runpy; runpy.run_path({str(Path(__file__).with_name('console.py'))!r})"


class Site:
    def __init__(self, top, folder, mailbox):
        self.top = top
        self.folder = folder
        self.mailbox = mailbox
        self.facts = Facts()
        self.log = folder / "log"
        self.database = folder / "elsewhere.sqlite3"
        self.throttles = {name: n * WINDOW for n, name in enumerate(docs.throttles(top), 1)}
        self.env = SETTINGS | mailbox.env | clock_at(NOW)
        self.env["CROSSFIRE_DATA"] = str(folder)
        self.env["DATABASE_URL"] = f"sqlite:///{self.database}"
        self.env["CROSSFIRE_LIMITS"] = ",".join(map(self._limit, self.throttles))

    def _limit(self, name):
        most = 2 if name in ("guesses", "reset_each") else 3  # these count within another
        return f"{name}={most}/{self.throttles[name]}"

    def start(self, stack):
        def start(*args, stderr=None, **env):
            return stack.enter_context(running(self.top, self.env | env, *args, stderr=stderr))

        port = free_port()
        log = stack.enter_context(self.log.open("w"))
        server = start("serve", "--port", str(port), "--host=127.0.0.1", "--no-worker", stderr=log)
        self.admin_link = printed(server, r"/account/setup/\S+")
        self.facts.note("manage.py serve --port --host --no-worker", "prints the admin's link")
        self.proxy = stack.enter_context(Proxy(port))
        for queue in ("bots", "chores"):
            start("work", queue)
        self.console = start("shell", "--no-imports", "-c", CONSOLE, CROSSFIRE_LIMITS="off")
        self.member = self.visitor()
        """Takes part in most legs, so that their export is full."""

    def visitor(self):
        return Visitor(self.proxy, self.facts)

    def run(self, line, piped="", when="", only_parses=False):
        """Note a command's exit status and the JSON that it prints. Returns what it printed."""
        question = f"manage.py {line} ({when})" if when else f"manage.py {line}"
        ended = self.run_unnoted(line, piped, only_parses)
        self.facts.note(question, f"status {ended['status']}")
        for printed_line in ended["out"].splitlines():
            if printed_line.startswith("{"):
                self.facts.note(question, *shape_of(json.loads(printed_line)))
        return ended["out"]

    def run_unnoted(self, line, piped="", only_parses=False):
        content = piped.encode() if isinstance(piped, str) else piped
        order = {"args": shlex.split(line), "piped": content.hex(), "only_parses": only_parses}
        print(json.dumps(order), file=self.console.stdin, flush=True)
        return json.loads(printed(self.console, r'^{"status".*'))


@contextmanager
def new_site(top, folder):
    with ExitStack() as stack:
        site = Site(top, folder, stack.enter_context(open_mailbox()))
        if top == TOP:  # a first start takes much longer
            prepared.fill({"CROSSFIRE_DATA": folder})
            (folder / "crossfire.sqlite3").rename(site.database)
        site.start(stack)
        yield site
