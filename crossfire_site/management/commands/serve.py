import gc
import os
import resource
import signal
import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import nullcontext, suppress
from ipaddress import ip_address
from types import FrameType
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from django.utils.module_loading import import_string

from cardgame.services.clocks.sweep import sweep
from crossfire_site.accounts.services.members import issue_setup_token
from crossfire_site.hosting import development, schema
from crossfire_site.hosting.background import repeat
from crossfire_site.hosting.postgres import limit_waits
from crossfire_site.hosting.side_processes import SideProcess
from crossfire_site.hosting.sqlite import write_out_log
from crossfire_site.hosting.startup import set_up, settle_secret_key, startup_lock
from crossfire_site.hosting.static_files import collect
from crossfire_site.hosting.upgrades import add_no_copy
from crossfire_site.hosting.workers import running_workers
from crossfire_site.live.hub import hub

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Server(uvicorn.Server):
    is_outdated = False

    def keep_watch(self) -> None:
        """Once a second. The sweep is here so that clocks run only while people can play."""
        if schema.is_newer():
            self.is_outdated = self.should_exit = True
            hub.close()
        else:
            sweep()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        hub.close()  # open streams would stall the shutdown
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        for process in SideProcess.all:
            process.stop()


class Command(BaseCommand):
    help = "Migrate, load the built-in challenges and deck, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 for any")
        parser.add_argument(
            "--host",
            nargs="?",
            default=LOOPBACK,
            const=EVERYWHERE,
            help="let others on the network in, at this address or else at all of this machine's",
        )
        parser.add_argument("--no-worker", action="store_true", help="start no background workers")
        parser.add_argument(
            "--dev",
            action="store_true",
            help="reload code, templates and static files, and show tracebacks; on loopback only",
        )
        add_no_copy(parser)
        parser.add_argument("--listener", type=int, help=SUPPRESS)  # from --dev to its child
        parser.add_argument("--restarted", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        is_dev, inherited = options["dev"], options["listener"]
        # First, so that a second start disturbs no running site.
        listener = socket.socket(fileno=inherited) if inherited else _listen(host, port)
        if is_dev:
            _require_private(listener)
            if not inherited:
                development.run_and_restart(listener)
                return
            development.switch_on_debugging()
        address = _take_names(host, listener)
        with startup_lock():
            set_up(no_copy=options["no_copy"])
            if not is_dev:
                collect()
            settle_secret_key()
            token = None if options["restarted"] else issue_setup_token()
        limit_waits()
        SideProcess.is_enabled = True
        # In full, since our children start in another folder.
        os.environ["CROSSFIRE_DATA"] = str(settings.DATA_DIR)
        os.environ["CROSSFIRE_BACKUPS"] = str(settings.BACKUPS_DIR or "off")
        settings.ADDRESS_FILE.write_text(address)
        self._announce(address, token)
        # SQLite's stays open: whenever the last one closes, it writes out and deletes its log.
        if connection.vendor != "sqlite":
            connection.close()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as Ctrl+C does
        try:
            with nullcontext() if no_worker else running_workers():
                server = _server()
                repeat(server.keep_watch, seconds=1)
                server.run([listener])
            if server.is_outdated:
                sys.exit(schema.newer_message())
        except KeyboardInterrupt:
            write_out_log()
            self.stdout.write("Stopped.")

    def _announce(self, address: str, token: str | None) -> None:
        self.stdout.write(f"Crossfire is at {address}/ (Ctrl+C stops it)")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if token:
            self.stdout.write("There is no admin yet. This link creates one, once:")
            self.stdout.write(f"  {address}{reverse('accounts:setup', args=[token])}")
        self.stdout.flush()


def _require_private(listener: socket.socket) -> None:
    if settings.SITE_URL or not ip_address(listener.getsockname()[0]).is_loopback:
        listener.close()
        raise CommandError(
            "--dev shows tracebacks, so it serves on loopback only. "
            "Leave out --host, and unset CROSSFIRE_URL."
        )


def _server() -> Server:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # each stream is an open file
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    config = uvicorn.Config(
        import_string(settings.ASGI_APPLICATION),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # private links carry their secret in the path
        forwarded_allow_ips=settings.PROXIES,
        timeout_graceful_shutdown=1,
    )
    config.load()
    gc.freeze()  # or each full collection walks all of Django, and stalls a request
    return Server(config)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _take_names(host: str, listener: socket.socket) -> str:
    """Answer to the names under which it can be reached, and return the best address."""
    bound, port = listener.getsockname()[:2]
    names = [f"[{bound}]" if ":" in bound else bound]
    if ip_address(bound).is_unspecified:
        names = [*_own_addresses(), LOOPBACK]
    machine = socket.gethostname()
    address = f"http://{names[0]}:{port}"
    settings.ALLOWED_HOSTS += names
    if not ip_address(bound).is_loopback:
        settings.ALLOWED_HOSTS += [host, machine, f"{machine}.local"]
        settings.SITE_URL = settings.SITE_URL or address
    return str(settings.SITE_URL or address)


def _own_addresses() -> list[str]:
    """The one that faces the router comes first, not a container's bridge."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # this only asks the routing table: nothing is sent
        found.insert(0, probe.getsockname()[0])
    return [one for one in found if not ip_address(one).is_loopback]
