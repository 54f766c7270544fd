from django_tasks import task

from .services.bots import play_due_step


@task(queue_name="bots")
def play_bots() -> None:
    while play_due_step():
        pass
