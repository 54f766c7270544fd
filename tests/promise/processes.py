"""A site's processes, of today's code or of a release's, on a day of the test's choosing."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path


def clock_at(moment):
    """The environment of processes whose clock starts at this moment, and runs on."""
    folders = str(Path(__file__).parent / "clock"), os.environ["PYTHONPATH"]
    return {
        "PYTHONPATH": os.pathsep.join(folders),
        "CROSSFIRE_TEST_CLOCK_SHIFT": str((moment - datetime.now(UTC)).total_seconds()),
    }


@contextmanager
def running(top, env, *args, stderr=None):
    """A command of the checkout at `top`. It runs in the site's data folder, with no terminal."""
    process = subprocess.Popen(
        [sys.executable, top / "manage.py", *args],
        cwd=env["CROSSFIRE_DATA"],
        env=os.environ | env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        process.terminate()
        process.communicate(timeout=20)


def printed(process, pattern):
    """Wait for it to print this."""
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found[0]
    raise AssertionError(f"It ended without printing {pattern}")
