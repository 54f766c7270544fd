import os
import sys
from argparse import SUPPRESS, ArgumentParser
from threading import Thread
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from crossfire_site.common.background import enqueue_once
from puzzles.tasks import refill_stock


class Command(BaseCommand):
    help = "Do the site's background work. `serve` runs this itself, unless given --no-worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        os.nice(10)  # pages come first
        if supervised:
            Thread(target=_leave_with_parent, daemon=True).start()
        enqueue_once(refill_stock)
        call_command("db_worker", reload=False, verbosity=0)


def _leave_with_parent() -> None:
    """The parent holds our standard input open for as long as it lives, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)  # every task writes in whole transactions, so it can stop anywhere
