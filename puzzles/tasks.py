from django_tasks import task

from crossfire_site.hosting.background import SLICE_SECONDS, enqueue_once

from .services.difficulty import weigh_results
from .services.fresh import refill


@task(queue_name="chores")
def refill_stock() -> None:
    if refill(seconds=SLICE_SECONDS):
        enqueue_once(refill_stock.module_path)


@task(queue_name="chores")
def correct_difficulties() -> None:
    if weigh_results(seconds=SLICE_SECONDS):
        enqueue_once(correct_difficulties.module_path)
