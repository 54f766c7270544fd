from django_tasks import task

from crossfire_site.hosting.background import SLICE_SECONDS, enqueue_once

from .services.fresh import refill


@task(queue_name="chores")
def refill_stock() -> None:
    if refill(seconds=SLICE_SECONDS):
        enqueue_once(refill_stock.module_path)
