import logging
import os
import sys
from argparse import SUPPRESS, ArgumentParser
from functools import partial
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import InterfaceError, OperationalError

from cardgame.tasks import play_bots, review_matches, run_lab
from crossfire_site.hosting import schema
from crossfire_site.hosting.background import (
    enqueue_once,
    forget_tasks_but,
    note_database_away,
    repeat,
)
from crossfire_site.hosting.daily_backups import back_up_if_due
from crossfire_site.hosting.heartbeats import beat
from crossfire_site.hosting.mail import retry_now
from crossfire_site.hosting.postgres import limit_waits
from crossfire_site.hosting.startup import share_secret_key
from crossfire_site.hosting.tasks import send_mail
from crossfire_site.profiles.tasks import tidy
from crossfire_site.rooms.services.results import store_missed_results
from crossfire_site.workshop.tasks import run_searches
from puzzles.tasks import correct_difficulties, refill_stock

TASKS = {
    "bots": [play_bots],
    "chores": [send_mail, review_matches, run_lab, run_searches],
}
"""These are enqueued on every round, so a task that was lost costs only a wait."""

HOURLY_TASKS = [refill_stock, correct_difficulties, tidy]
ROUND_SECONDS = 10
BACKUP_SECONDS = 600

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Work on one queue of background jobs. `serve` runs one of these for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queue: str, supervised: bool, **options: Any) -> None:
        if supervised:
            Thread(target=_leave_with_parent, daemon=True).start()
        while not schema.is_up_to_date():
            logger.warning("Waiting for `serve` to migrate the database.")
            sleep(2)
        schema.refuse_newer()
        share_secret_key()
        limit_waits()
        _start_timers(queue)
        poll = 0.15 if queue == "bots" else 1
        while True:
            try:
                call_command(
                    "db_worker", queue_name=queue, interval=poll, reload=False, verbosity=0
                )
                return
            except (OperationalError, InterfaceError) as error:
                note_database_away(error)
                sleep(1)


def _start_timers(queue: str) -> None:
    forget_tasks_but([*TASKS["bots"], *TASKS["chores"], *HOURLY_TASKS])
    if queue == "bots":
        repeat(store_missed_results, seconds=ROUND_SECONDS)
    else:
        os.nice(10)  # pages and bots come first
        retry_now()  # the host may have restarted us to mend the mail's settings
        repeat(partial(_enqueue, HOURLY_TASKS), seconds=3600)
        if settings.BACKUPS_DIR:
            repeat(partial(back_up_if_due, settings.BACKUPS_DIR), seconds=BACKUP_SECONDS)
    repeat(partial(_go_round, queue), seconds=ROUND_SECONDS)
    repeat(_leave_if_outdated, seconds=1)


def _go_round(queue: str) -> None:
    beat(queue)
    _enqueue(TASKS[queue])


def _enqueue(tasks: list[Any]) -> None:
    for task in tasks:
        enqueue_once(task.module_path)


def _leave_if_outdated() -> None:
    if schema.is_newer():
        print(schema.newer_message(), file=sys.stderr, flush=True)
        os._exit(1)


def _leave_with_parent() -> None:
    """The parent holds our standard input open for as long as it lives, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)  # every task writes in whole transactions, so it can stop anywhere
