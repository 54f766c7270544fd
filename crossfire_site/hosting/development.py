"""`serve --dev`: one process keeps the port and watches the files, and restarts the server.

A restart leaves no cache of any kind behind, and a request that comes during it simply waits.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from select import select
from threading import Thread
from time import sleep

import watchfiles
from django.conf import settings
from django.template import Engine

PACKAGES = "crossfire_site", "puzzles", "cardgame"
FOLDERS = "templates", "locale", "static/art"
"""Other static files need no restart. The art is also read by the code that draws."""

NOT_RUNNING = (
    b"HTTP/1.1 500 Internal Server Error\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"The site did not start. Its console has the traceback. Save a file to try again.\n"
)


def run_and_restart(listener: socket.socket) -> None:
    """Run this same command in a child, and again after each change, until interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = None
    try:
        # The first timeout starts the server, so no change can come before the watch.
        for changes in watchfiles.watch(*_watched(), rust_timeout=200, yield_on_timeout=True):
            if server is None:
                server = _start(listener)
            elif changes:
                _change, path = min(changes)
                print(f"{Path(path).name} has changed. Restarting.", flush=True)
                _stop(server)
                server = _start(listener, "--restarted")
            elif server.poll() is not None:
                _turn_away(listener)
    except KeyboardInterrupt:
        pass
    finally:
        if server:
            _stop(server)


def _watched() -> list[Path]:
    code = [settings.BASE_DIR / name for name in PACKAGES]
    return code + [settings.FILES_DIR / name for name in FOLDERS]


def _start(listener: socket.socket, *flags: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, *sys.orig_argv[1:], "--listener", str(listener.fileno()), *flags]
    return subprocess.Popen(command, pass_fds=[listener.fileno()])


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.terminate()
    try:
        server.wait(5)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()


def _turn_away(listener: socket.socket) -> None:
    while select([listener], [], [], 0)[0]:
        with suppress(OSError), listener.accept()[0] as visitor:
            visitor.settimeout(1)
            visitor.recv(65536)
            visitor.sendall(NOT_RUNNING)


def switch_on_debugging() -> None:
    """In the child. No setting leads here, so none can show a public site's tracebacks."""
    settings.DEBUG = True  # with which static files go by their plain names, and are read afresh
    settings.SERVESTATIC_USE_STATIC_ROOT = False
    settings.ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
    Engine.get_default().debug = True
    logging.getLogger("django").handlers.clear()  # or each error is printed twice
    warnings.filterwarnings("ignore", "Django checks for ServeStatic")
    Thread(target=_leave_with_parent, args=[os.getppid()], daemon=True).start()


def _leave_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)
