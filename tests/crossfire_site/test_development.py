"""`serve --dev`, on a copy of the checkout that the test may edit."""

import re
import subprocess
import sys
from shutil import copy, copytree

import httpx
import pytest
from django.core.management import CommandError, call_command

from tests.support import TOP, children, eventually

pytestmark = pytest.mark.once

FAILING_VIEW = '\nurlpatterns.insert(0, path("fail", lambda request: 1 / 0))\n'


def test_it_reloads_everything_shows_tracebacks_and_outlasts_a_typo(tmp_path, monkeypatch):
    def edit(name, old, new):
        file = tmp_path / name
        file.write_text(file.read_text().replace(old, new) if old else file.read_text() + new)

    def shows(url, text):
        try:
            return text in httpx.get(address + url, timeout=60).text
        except httpx.TransportError:  # the old server took it as it ended
            return False

    for name in ("crossfire_site", "puzzles", "cardgame", "templates", "static", "locale"):
        copytree(TOP / name, tmp_path / name)
    copy(TOP / "manage.py", tmp_path)
    monkeypatch.setenv("CROSSFIRE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DATABASE_URL", "")
    command = [sys.executable, "manage.py", "serve", "--dev", "--port", "0", "--no-worker"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[^/]+", process.stdout.readline())[0]
            assert shows("/", '"/static/css/site.css"')
            edit("static/css/site.css", "", "/* edited */")
            style = httpx.get(address + "/static/css/site.css")
            assert style.text.endswith("/* edited */")
            assert "max-age=0" in style.headers["cache-control"]

            edit("templates/base.html", "</footer>", "Edited</footer>")
            eventually(lambda: shows("/", "Edited</footer>"))

            edit("crossfire_site/urls.py", "", "(typo")
            eventually(lambda: shows("/", "did not start"))
            edit("crossfire_site/urls.py", "(typo", FAILING_VIEW)
            eventually(lambda: shows("/fail", "ZeroDivisionError"))
            [server] = children(process.pid)
        finally:
            process.terminate()
    assert subprocess.run(["ps", "-p", server], capture_output=True).returncode


def test_it_serves_on_loopback_only(settings):
    with pytest.raises(CommandError, match="loopback only"):
        call_command("serve", "--dev", "--port", "0", "--host")
    settings.SITE_URL = "https://play.example.org"
    with pytest.raises(CommandError, match="loopback only"):
        call_command("serve", "--dev", "--port", "0")
