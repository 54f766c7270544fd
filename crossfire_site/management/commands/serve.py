import gc
import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from crossfire_site.accounts.services import issue_setup_token
from crossfire_site.assets import collect
from crossfire_site.common.transfers import set_up
from crossfire_site.live.hub import hub
from crossfire_site.supervisor import running_workers

HOST = "127.0.0.1"


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        hub.close()  # open streams would stall the shutdown
        super().handle_exit(sig, frame)


class Command(BaseCommand):
    help = "Migrate, load the built-in challenges and deck, and serve the site on loopback."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 for any")
        parser.add_argument("--no-worker", action="store_true", help="start no background workers")

    def handle(self, *args: Any, port: int, no_worker: bool, **options: Any) -> None:
        listener = _listen(port)  # first, so that a second start disturbs no running site
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        set_up()
        collect()
        settings.ADDRESS_FILE.write_text(address)
        self.stdout.write(f"Crossfire is at {address}/ (Ctrl+C stops it)")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if token := issue_setup_token():
            self.stdout.write("There is no admin yet. This link creates one, once:")
            self.stdout.write(f"  {address}{reverse('accounts:setup', args=[token])}")
        self.stdout.flush()
        connections.close_all()
        config = uvicorn.Config(
            "crossfire_site.asgi:application",
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,  # private links carry their secret in the path
            timeout_graceful_shutdown=5,
        )
        config.load()
        gc.freeze()  # or each full collection walks all of Django, and stalls a request
        try:
            with nullcontext() if no_worker else running_workers():
                Server(config).run([listener])
        except KeyboardInterrupt:
            self.stdout.write("Stopped.")


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot use port {port}: {error}. Choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
