"""Background work. A task only says "look again": the site's own rows say what is due."""

from typing import Any

from django.db import transaction
from django.utils.module_loading import import_string
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

SLICE_SECONDS = 2
"""How long a long job works before it lets others have a turn."""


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
