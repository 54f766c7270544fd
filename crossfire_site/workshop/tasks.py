from django_tasks import task

from crossfire_site.hosting.background import SLICE_SECONDS, enqueue_once

from .services.searches import take_turn


@task(queue_name="chores")
def run_searches() -> None:
    if take_turn(seconds=SLICE_SECONDS):
        enqueue_once(run_searches.module_path)
