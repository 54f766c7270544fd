from django_tasks import task

from crossfire_site.common.background import enqueue_once

from .services.fresh import refill

SLICE_SECONDS = 2


@task(queue_name="stock")
def refill_stock() -> None:
    if refill(seconds=SLICE_SECONDS):
        enqueue_once(refill_stock.module_path)
