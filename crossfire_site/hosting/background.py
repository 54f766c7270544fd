"""Background work. A task only says "look again": the site's own rows say what is due."""

import logging
from collections.abc import Callable
from threading import Thread
from time import sleep
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils.module_loading import import_string
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

SLICE_SECONDS = 2
"""How long a long job works before it lets others have a turn."""


logger = logging.getLogger(__name__)


def enqueue_once(task_path: str) -> None:
    """Once this transaction commits, enqueue a task unless it is waiting already."""
    transaction.on_commit(lambda: _enqueue(task_path), robust=True)


def _enqueue(task_path: str) -> None:
    runs = DBTaskResult.objects.filter(task_path=task_path)
    if not runs.filter(status=TaskResultStatus.READY).exists():
        runs.filter(status=TaskResultStatus.SUCCESSFUL).delete()
        import_string(task_path).enqueue()


def forget_tasks_but(tasks: list[Any]) -> None:
    """An earlier version may have queued some under names that are gone."""
    DBTaskResult.objects.exclude(task_path__in=[task.module_path for task in tasks]).delete()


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
