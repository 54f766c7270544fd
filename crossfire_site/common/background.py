"""Background work. A task only says "look again": the site's own rows say what is due."""

from typing import Any

from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult


def enqueue_once(task: Task[[], Any]) -> None:
    """Enqueue a task unless it is waiting already, and forget its earlier successes."""
    runs = DBTaskResult.objects.filter(task_path=task.module_path)
    if not runs.filter(status=TaskResultStatus.READY).exists():
        runs.filter(status=TaskResultStatus.SUCCESSFUL).delete()
        task.enqueue()
