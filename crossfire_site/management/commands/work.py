import logging
import os
import sys
from argparse import SUPPRESS, ArgumentParser
from itertools import count
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import InterfaceError, OperationalError, connection

from cardgame.services import time
from cardgame.services.downtime import keeping_pulse
from cardgame.tasks import play_bots, review_matches, run_trials, send_mail
from crossfire_site.common.background import enqueue_once
from crossfire_site.common.transfers import is_set_up
from crossfire_site.hosting.postgres import limit_waits
from crossfire_site.hosting.startup import share_secret_key
from crossfire_site.profiles.tasks import tidy
from crossfire_site.rooms.services.results import store_missed_results
from crossfire_site.workshop.tasks import run_searches
from puzzles.tasks import refill_stock

SWEEP_SECONDS = 10
TIDY_SECONDS = 3600

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Work on one queue of background jobs. `serve` runs one of these for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queue: str, supervised: bool, **options: Any) -> None:
        if supervised:
            Thread(target=_leave_with_parent, daemon=True).start()
        while not is_set_up():
            logger.warning("Waiting for `serve` to migrate the database.")
            sleep(2)
        share_secret_key()
        limit_waits()
        if queue == "bots":
            Thread(target=_sweep, daemon=True).start()
        else:
            os.nice(10)  # pages and bots come first
            enqueue_once(refill_stock.module_path)
        poll = 0.15 if queue == "bots" else 1
        while True:
            try:
                call_command(
                    "db_worker", queue_name=queue, interval=poll, reload=False, verbosity=0
                )
                return
            except (OperationalError, InterfaceError) as error:
                _wait_for_database(error)


def _wait_for_database(error: Exception) -> None:
    logger.warning("The database is away, and will be tried again: %s", error)
    connection.close()
    sleep(1)


def _sweep() -> None:
    """Keep time every second, and now and then pick up any job whose task was lost."""
    for second in count():
        try:
            time.sweep()
            if not second % SWEEP_SECONDS:
                with keeping_pulse():
                    store_missed_results()
                    _enqueue_jobs(is_time_to_tidy=not second % TIDY_SECONDS)
        except (OperationalError, InterfaceError) as error:
            _wait_for_database(error)
        except Exception:  # the clocks must go on
            logger.exception("The sweep failed.")
            connection.close()
        sleep(1)


def _enqueue_jobs(is_time_to_tidy: bool) -> None:
    for task in (play_bots, send_mail, review_matches, run_trials, run_searches):
        enqueue_once(task.module_path)
    if is_time_to_tidy:
        enqueue_once(tidy.module_path)


def _leave_with_parent() -> None:
    """The parent holds our standard input open for as long as it lives, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)  # every task writes in whole transactions, so it can stop anywhere
