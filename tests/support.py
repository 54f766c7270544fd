"""Helpers that several folders of tests share."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from html import unescape
from io import StringIO
from pathlib import Path
from threading import Barrier
from time import sleep
from types import SimpleNamespace

from django.core.management import call_command
from django.db import connection

from tests import prepared

TOP = Path(__file__).parent.parent
DATA = TOP / "tests" / "data"
HTMX = {"HX-Request": "true"}
PASSWORD = "seven blue anchors"


def vectors(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def manage(*args, stdin=b"", env=None):
    command = [sys.executable, TOP / "manage.py", *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | (env or {}))


def at_once(*jobs):
    """Run the jobs in threads that start together, and return their results."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@contextmanager
def statements():
    """The SQL that this thread runs meanwhile."""
    made = []

    def note(execute, sql, *others):
        made.append(sql.strip())
        return execute(sql, *others)

    with connection.execute_wrapper(note):
        yield made


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def certify(folder):
    """Write a certificate for localhost, as fullchain.pem and privkey.pem."""
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    command += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def database_url():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**database)


@contextmanager
def running_site(*args, is_first_start=False, program=(TOP / "manage.py",), **env):
    """`manage.py serve` on a free port, once it has said where it is."""
    if prepared.FOLDER in os.environ and not is_first_start:
        prepared.fill(os.environ | env)
    command = [sys.executable, *program, "serve", "--port", "0", *args]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | env)
    try:
        url = re.search(r"https?://[^/]+", process.stdout.readline())[0]
        yield SimpleNamespace(url=url, process=process)
    finally:
        process.terminate()
        process.communicate(timeout=20)


@contextmanager
def site_on_the_test_database(*args):
    program = "-m", "tests.serve_without_sweep"
    env = {"DATABASE_URL": database_url()}
    with running_site("--no-worker", *args, program=program, **env) as running:
        running.process.stdout.readline()
        yield running


def has_word(text, word):
    """On its own, since a short one can turn up inside a page's random token."""
    return bool(re.search(rf"(?<![A-Za-z0-9]){word}(?![A-Za-z0-9])", text))


def field(response, name):
    """The value of a form's field on a page."""
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', response.text)[1])


def run_command(name, *args):
    """In this process: its exit status, its output and its notices."""
    out, err = StringIO(), StringIO()
    try:
        call_command(name, *map(str, args), stdout=out, stderr=err)
    except SystemExit as stop:
        return stop.code, out.getvalue(), err.getvalue()
    return 0, out.getvalue(), err.getvalue()


def own_site(folder, **env):
    """The environment of a site with a SQLite database of its own."""
    return {"CROSSFIRE_DATA": str(folder), "DATABASE_URL": "", **env}


def post(client, url, **data):
    """To a real server, from an httpx client that has seen a form."""
    return client.post(url, data=data, headers={"X-CSRFToken": client.cookies["csrftoken"]})


def versions(response):
    """A stream's events. It fails after a minute with none, since the stream would never end."""
    heartbeats = 0
    for line in response.iter_lines():
        if line.startswith("data:"):
            heartbeats = 0
            yield json.loads(line[5:])["version"]
        heartbeats += line == ":"
        assert heartbeats < 4, "no event came"


def eventually(condition):
    for _ in range(600):
        if value := condition():
            return value
        sleep(0.1)
    raise AssertionError("it never happened")


def children(pid):
    return subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()


def sql(folder, statements):
    """On the SQLite database in a site's data folder. Returns the rows of the last."""
    with closing(sqlite3.connect(folder / "crossfire.sqlite3", timeout=30)) as database, database:
        return [database.execute(one).fetchall() for one in statements.split(";")][-1]
