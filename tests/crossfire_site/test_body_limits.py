"""A body that is too large is refused before it has all been sent."""

import resource
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support import own_site, running_site

pytestmark = pytest.mark.once

LIMITS = {
    "/cards/upload/": (200_000, "200 KB"),
    "/cards/new/": (2_621_440, "2.6 MB"),
    "/nowhere/": (2_621_440, "2.6 MB"),
    "/static/css/site.css": (2_621_440, "2.6 MB"),
    "/admin/cardgame/deck/import/": (1_000_000, "1 MB"),
    "/admin/puzzles/challenge/import/": (10_000_000, "10 MB"),
    "/account/sign-in/again/": (10_000_000, "10 MB"),
}


@pytest.mark.parametrize("is_announced", [True, False])
def test_the_answer_comes_as_soon_as_the_routes_limit_is_passed(server, is_announced):
    for path, (limit, words) in LIMITS.items():
        link = HTTPConnection(urlsplit(server).netloc, timeout=30)
        link.putrequest("POST", path)
        if is_announced:
            link.putheader("Content-Length", 100_000_000)
            link.endheaders()
        else:
            link.putheader("Transfer-Encoding", "chunked")
            link.endheaders(b"%x\r\n" % 100_000_000 + bytes(limit + 100_000))
        answer = link.getresponse()
        assert (answer.status, f"at most {words}" in answer.read().decode()) == (413, True), path
        link.close()


def test_a_body_at_the_limit_gets_in(server):
    for path, (limit, _words) in LIMITS.items():
        assert httpx.post(server + path, files={"file": bytes(limit)}).status_code != 413, path


def test_the_refusal_is_as_the_visitor_asks(server):
    headers = {"Accept": "application/json", "Accept-Language": "fr"}
    answer = httpx.post(server + "/cards/upload/", content=bytes(5_000_000), headers=headers)
    assert (answer.json()["code"], "200 Ko" in answer.json()["error"]) == ("too_large", True)


def test_a_full_temporary_folder_gives_503(tmp_path):
    with running_site("--no-worker", **own_site(tmp_path)) as site:
        httpx.get(site.url + "/healthz", timeout=30)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))
        url = site.url + "/admin/puzzles/challenge/import/"
        assert httpx.post(url, content=bytes(9_000_000), timeout=30).status_code == 503
