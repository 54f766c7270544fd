from django_tasks import task

from crossfire_site.hosting.background import enqueue_once

from .services import tidying


@task(queue_name="chores")
def tidy() -> None:
    if tidying.tidy():
        enqueue_once(tidy.module_path)
