"""Connections that give up on a silent PostgreSQL, and say why one cannot be made."""

from typing import Any

import psycopg
from django.db import connection
from psycopg.pq import TransactionStatus

SILENT_SECONDS = 10


class Connection(psycopg.Connection[Any]):
    """A frozen server or a cut cable closes no socket, so only a time limit shows them."""

    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:  # still unanswered
                self.pgconn.finish()
            raise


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
