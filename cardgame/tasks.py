from django_tasks import task

from crossfire_site.hosting.background import SLICE_SECONDS, enqueue_once

from .services.bots import play_due_step
from .services.lab import work_on_runs
from .services.reviews import work_on_reviews


@task(queue_name="bots")
def play_bots() -> None:
    while play_due_step():
        pass


@task(queue_name="chores")
def review_matches() -> None:
    if work_on_reviews(seconds=SLICE_SECONDS):
        enqueue_once(review_matches.module_path)


@task(queue_name="chores")
def run_lab() -> None:
    if work_on_runs(seconds=SLICE_SECONDS):
        enqueue_once(run_lab.module_path)
