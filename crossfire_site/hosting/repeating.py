import logging
from collections.abc import Callable
from threading import Thread
from time import sleep

from django.db import InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)


def repeat(job: Callable[[], object], *, seconds: float) -> None:
    """Do a job now and after each such pause, on a thread of its own, whatever goes wrong."""
    Thread(target=_repeat, args=[job, seconds], daemon=True).start()


def _repeat(job: Callable[[], object], seconds: float) -> None:
    while True:
        try:
            job()
        except (OperationalError, InterfaceError) as error:
            note_database_away(error)
        except Exception:
            logger.exception("A background job failed, and will be tried again.")
        connection.close_if_unusable_or_obsolete()  # on PostgreSQL, back to the pool
        sleep(seconds)


def note_database_away(error: Exception) -> None:
    logger.warning("The database is away, and will be tried again: %s", error)
    connection.close()
