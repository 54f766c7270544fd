"""Real servers on a throwaway database, for the benchmarks of the site."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from tempfile import TemporaryDirectory

import django
from django.conf import settings

from tests.postgres import private_postgres
from tests.support import TOP, free_port

TOKEN = "t" * 32
"""Any CSRF token will do, if the cookie and the header agree."""


class Process:
    def __init__(self, *args, port=None):
        self.args, self.port = args, port
        self.start()

    def start(self):
        command = [sys.executable, "-m", "django", *self.args]
        with open(os.environ["CROSSFIRE_DATA"] + "/log", "a") as log:  # noqa: PTH123
            self.process = subprocess.Popen(command, cwd=TOP, stdout=subprocess.PIPE, stderr=log)
        if self.port:
            assert b"Crossfire is at" in self.process.stdout.readline(), "a server did not start"

    def kill(self):
        self.process.kill()
        self.process.wait()


class Rig:
    def __init__(self, stack, cluster):
        self.stack, self.cluster = stack, cluster

    def run(self, *args, **options):
        self.stack.callback((process := Process(*args, **options)).kill)
        return process

    def serve(self, *flags):
        return self.run("serve", "--port", str(port := free_port()), *flags, port=port)


@contextmanager
def rig(database, limits="streams=999999/60,matches=999999/60"):
    """This process can then use the models, on the same database as the servers."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        cluster = stack.enter_context(private_postgres()) if database == "PostgreSQL" else None
        os.environ.update(
            CROSSFIRE_DATA=folder,
            DATABASE_URL=cluster.url if cluster else "",
            DJANGO_SETTINGS_MODULE="tests.benchmarks.settings",
            CROSSFIRE_LIMITS=limits,
        )
        django.setup()
        yield Rig(stack, cluster)


def on_both_databases(job, *args):
    """Each in a process of its own, since Django is set up once. It fails if either does."""
    failures = 0
    for database in ("SQLite", "PostgreSQL"):
        print(f"\n== {database}", flush=True)
        process = get_context("spawn").Process(target=job, args=(database, *args))
        process.start()
        process.join()
        failures += bool(process.exitcode)
    sys.exit(bool(failures))


def member_headers(name):
    """A new member, as the headers of their requests."""
    from django.test import Client

    from crossfire_site.accounts.models import User

    (client := Client()).force_login(User.objects.create_user(name))
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    cookies = f"{session.key}={session.value}; csrftoken={TOKEN}"
    return {"Cookie": cookies, "X-CSRFToken": TOKEN}
