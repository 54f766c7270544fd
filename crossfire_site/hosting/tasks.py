from django_tasks import task

from .mail import send_due


@task(queue_name="chores")
def send_mail() -> None:
    send_due()
