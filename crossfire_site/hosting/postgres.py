"""Connections that give up on a silent PostgreSQL, and say why one cannot be made."""

from collections.abc import Generator
from math import inf
from time import monotonic
from typing import Any

import psycopg
from django.db import connection

SILENT_SECONDS = 10


class Silence(psycopg.OperationalError):
    pass


class Connection(psycopg.Connection[Any]):
    """A frozen server or a cut cable closes no socket, so only a time limit shows them."""

    patience = inf

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        try:
            return super().wait(_within(self.patience, gen), *args, **options)
        except Silence:
            self.pgconn.finish()
            raise


def _within(seconds: float, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """psycopg resumes this several times a second, whether or not the server has spoken."""
    deadline, ready = monotonic() + seconds, None
    while True:
        try:
            ready = yield exchange.send(ready)
        except StopIteration as done:
            return done.value
        if not ready and monotonic() > deadline:
            raise Silence(f"no answer in {seconds} seconds")


def limit_waits() -> None:
    """For processes that serve. Migrations, backups and restores take as long as they need."""
    Connection.patience = SILENT_SECONDS


def why_unreachable() -> str:
    """The pool says only that it has waited. A connection of our own gets PostgreSQL's reason."""
    try:
        if connection.vendor == "postgresql":
            psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        return str(error).strip()
    return ""
