"""Run by `scripts/try-install`: uses an installed copy as a new host would."""

import os
import re
import subprocess
import sys
from pathlib import Path
from time import sleep

import httpx


def play(client):
    page = client.get("/cards/", headers={"Accept-Language": "fr"}).text
    assert "Contre un robot" in page
    for address in re.findall(r'"(/static/[^"#]+)', page):
        assert "immutable" in client.get(address).headers["cache-control"], address
    for address in (
        "/puzzles/1/",
        "/puzzles/1/preview.png",
        "/puzzles/booklet.pdf",
        "/admin/login/",
    ):
        assert client.get(address).status_code == 200, address
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    table = client.post("/cards/new/", data={"opponent": "cadet"}).headers["location"]
    for _ in range(600):
        view = client.get(table + "view.json").json()
        if view["number"] >= 2 and view["legal"]:
            return
        if view["legal"]:
            client.post(table + "step/", data={"number": view["number"], "step": view["legal"][0]})
        sleep(0.1)
    raise AssertionError("the bot never played")


def main(venv):
    (home := venv / "home").mkdir()
    options = {"cwd": home, "env": {"HOME": str(home), "PATH": os.defpath}, "text": True}
    command = venv / "bin" / "crossfire"
    with subprocess.Popen(
        [command, "serve", "--port", "0"], stdout=subprocess.PIPE, **options
    ) as site:
        try:
            url = re.search(r"http://[\d.:]+", site.stdout.readline())[0]
            play(httpx.Client(base_url=url, timeout=60))
        finally:
            site.terminate()
    assert len(list(home.rglob("crossfire/crossfire.sqlite3"))) == 1
    assert subprocess.check_output([command, "export_deck"], **options).count("\n") == 49


if __name__ == "__main__":
    main(Path(sys.argv[1]))
