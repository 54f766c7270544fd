from django_tasks import task

from crossfire_site.hosting.background import SLICE_SECONDS, enqueue_once

from .services.bots import play_due_step
from .services.lab import run_trial
from .services.reviews import review


@task(queue_name="bots")
def play_bots() -> None:
    while play_due_step():
        pass


@task(queue_name="chores")
def review_matches() -> None:
    if review(seconds=SLICE_SECONDS):
        enqueue_once(review_matches.module_path)


@task(queue_name="chores")
def run_trials() -> None:
    if run_trial(seconds=SLICE_SECONDS):
        enqueue_once(run_trials.module_path)
