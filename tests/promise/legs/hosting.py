"""Settings, throttles and a host's commands."""

import re
from math import ceil

from tests.promise.processes import printed, running
from tests.promise.site import WINDOW
from tests.promise.visitor import SITE_URL
from tests.support import PASSWORD

THROTTLED = {
    "sign_in": ("POST", "/account/sign-in/", {"username": "Somebody {}"}),
    "guesses": ("POST", "/account/sign-in/", {"username": "Somebody"}),
    "sign_up": ("POST", "/account/sign-up/", {}),
    "reset": ("POST", "/account/reset/", {"email": "somebody{}@example.org"}),
    "reset_each": ("POST", "/account/reset/", {"email": "somebody@example.org"}),
    "guests": ("POST", "/puzzles/901/restart/", {}),
    "matches": ("POST", "/cards/new/", {"opponent": "nobody"}),
    "streams": ("GET", "/cards/none/events", {}),
    "solver": ("GET", "/puzzles/901/solution/", {}),
    "heavy": ("GET", "/puzzles/booklet.pdf?numbers=many", {}),
    "rooms": ("POST", "/rooms/new/", {"kind": "party"}),
    "codes": ("GET", "/rooms/?code=ABCDEF", {}),
}
"""A request that each throttle counts. `{}` is different in each try."""


def settings(site):
    guest, note = site.visitor(), site.facts.note
    guest.get("/healthz")
    note("DATABASE_URL", not (site.folder / "crossfire.sqlite3").exists())
    plain = guest.send("GET", SITE_URL.replace("https", "http") + "/cards/")
    note("CROSSFIRE_URL", f"HTTP leads to {plain.headers['location']}")
    secure = guest.send("GET", "/cards/")
    note("CROSSFIRE_URL", f"secure cookie {'Secure' in secure.headers['set-cookie']}")
    note("CROSSFIRE_URL", *secure.headers["strict-transport-security"].split("; ")[:2])
    for name in ("other", "unlisted"):
        answer = guest.send("GET", f"https://{name}.example.org/healthz")
        note("CROSSFIRE_HOSTS", f"{name} gets {answer.status_code}")
    for day in ("2027-01-16", "2027-01-17"):
        answer = guest.send("GET", f"/puzzles/daily/{day}/challenge.json")
        note("CROSSFIRE_TIME_ZONE", f"{day} gets {answer.status_code}")
    note("CROSSFIRE_LOG", bool(re.search(r"GET \S+ 200 \d+ ms", site.log.read_text())))
    site.run("check --deploy --fail-level WARNING")


def mail(site):
    """Any mail will do: a reset link, or a request to confirm the address."""
    site.visitor().post("/account/reset/", {"email": "admin@example.org"})
    sent = site.mailbox.mail_with(SITE_URL + "/account/")
    for name in site.mailbox.env:
        site.facts.note(name, "a mail arrives")
    user, password = site.mailbox.logins[0]
    site.facts.note("CROSSFIRE_SMTP_USER", user)
    site.facts.note("CROSSFIRE_SMTP_PASSWORD", password)
    site.facts.note("CROSSFIRE_MAIL_FROM", sent["From"])


def throttles(site):
    names = {window: name for name, window in site.throttles.items()}
    guest = site.visitor()
    for number, name in enumerate(site.throttles):
        refusal = _first_refusal(guest, f"203.0.113.{number}", *THROTTLED[name])
        window = ceil(int(refusal.headers["Retry-After"]) / WINDOW) * WINDOW
        site.facts.note(f"the throttle {name}", f"429 from {names[window]}")
    site.facts.note("CROSSFIRE_LIMITS", "sets each throttle")
    other = guest.send("GET", "/puzzles/901/solution/")
    site.facts.note("CROSSFIRE_PROXIES", f"another address gets {other.status_code}")


def _first_refusal(guest, address, method, url, fields):
    for attempt in range(5):
        for name in set(guest.client.cookies) - {"csrftoken"}:  # so as to be a new guest each time
            guest.client.cookies.delete(name)
        filled = {name: value.format(attempt) for name, value in fields.items()}
        answer = guest.send(method, url, filled, {"X-Forwarded-For": address})
        if answer.status_code == 429:
            return answer
    raise AssertionError(f"{method} {url} was never throttled")


def oversized_body(site):
    site.visitor().post("/puzzles/1/lay/", {"tile": "A" * 3_000_000}, when="an oversized body")


def passwords(site):
    def opens(link):
        return site.visitor().send("GET", link).is_redirect

    said = site.run("reset_password Admin --site https://games.example.org")
    link = re.search(r"https://games\.example\.org/\S+", said)[0]
    site.facts.note("CROSSFIRE_SECRET_KEY", f"a link made with it opens: {opens(link)}")

    (folder := site.folder / "another").mkdir()
    env = site.env | {
        "CROSSFIRE_DATA": str(folder),
        "CROSSFIRE_SECRET_KEY": "",
        "CROSSFIRE_LIMITS": "matches=100/600,solver=off",
    }
    with running(site.top, env, "reset_password", "Admin") as command:
        link = printed(command, r"/account/\S+")
    site.facts.note("CROSSFIRE_SECRET_KEY", f"a link made without it opens: {opens(link)}")
    site.facts.note("CROSSFIRE_DATA", f"holds a first key: {any(folder.iterdir())}")

    site.run("changepassword Admin", f"new {PASSWORD}\n" * 2)


def backups(site):
    site.run("backup site.jsonl.gz")
    site.run("restore site.jsonl.gz", when="the site has been used")
    site.run("restore site.jsonl.gz --replace")
