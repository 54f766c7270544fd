"""A program at a site's routes, which notes how each request is answered."""

import json
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.promise.facts import route_of, shape_of

SITE_URL = "https://play.example.org"
JSON = {"Accept": "application/json"}


class Visitor:
    """`when` names the situation, so that one request can have several answers."""

    def __init__(self, transport, facts):
        self.client = httpx.Client(base_url=SITE_URL, transport=transport, timeout=60)
        self.facts = facts

    def get(self, url, when="", **options):
        return self._ask("GET", url, {}, when, **options)

    def post(self, url, fields=None, when="", **options):
        return self._ask("POST", url, fields or {}, when, **options)

    def go(self, url, fields=None, when="", method="POST", **options):
        """For a redirect whose target is promised. Returns that."""
        response = self._ask(method, url, fields or {}, when, **options)
        assert response.is_redirect, f"{method} {url} got {response.status_code}"
        target = response.headers["location"]
        question = _question(method, url, [*(fields or {}), *options.get("files", {})], when)
        self.facts.note(question, f"leads to {route_of(target)}")
        return target

    def read(self, url):
        """JSON that the walk needs to find its way. Nothing is noted."""
        return self.send("GET", url, headers=JSON).raise_for_status().json()

    def listen(self, url):
        """Note a stream's first event."""
        question = _question("GET", url, {}, "")
        with self.client.stream("GET", url) as response:
            self.facts.note(question, *_heading(response))
            for line in response.iter_lines():
                if line.startswith("event:"):
                    self.facts.note(question, line)
                if line.startswith("data:"):
                    self.facts.note(question, *shape_of(json.loads(line.removeprefix("data:"))))
                    return

    def send(self, method, url, fields=None, headers=None, files=None):
        """Nothing is noted."""
        headers = {"Referer": SITE_URL + "/"} | (headers or {})
        if method == "POST":
            headers.setdefault("X-CSRFToken", self._token())
        return self.client.request(method, url, data=fields, files=files, headers=headers)

    def _token(self):
        if "csrftoken" not in self.client.cookies:
            self.client.get("/cards/")
        return self.client.cookies["csrftoken"]

    def _ask(self, method, url, fields, when, headers=None, files=None):
        question = _question(method, url, [*fields, *(files or {})], when)
        response = self.send(method, url, fields, headers, files)
        self.facts.note(question, *_heading(response))
        if response.is_success and _is_json(response):
            self.facts.note(question, *shape_of(response.json()))
        if response.is_client_error:  # it changed nothing, so it can be asked again for its code
            refusal = self.send(method, url, fields, (headers or {}) | JSON, files)
            self.facts.note(question, *_code(refusal))
        return response


def _question(method, url, fields, when):
    question = f"{method} {route_of(url)}"
    if names := [*parse_qs(urlsplit(url).query, keep_blank_values=True), *fields]:
        question += f" with {' '.join(names)}"
    return f"{question} ({when})" if when else question


def _media_type(response):
    return response.headers.get("content-type", "").partition(";")[0]


def _is_json(response):
    return _media_type(response) == "application/json"


def _heading(response):
    yield f"status {response.status_code}"
    if response.is_success:
        yield _media_type(response)


def _code(refusal):
    said = refusal.json() if _is_json(refusal) else {}
    if "code" in said:
        yield f"code {said['code']}"
    if "error" in said:
        yield from shape_of(said["error"], ".error")
