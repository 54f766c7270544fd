"""Earlier releases, from the checkout's own history."""

import subprocess
import tarfile
from functools import cache
from io import BytesIO

from django.conf import settings

from tests.support import TOP

RELEASES = {"179a6ce": "0.1.0", "78dcb04": "0.1.0"}
"""Each commit with its version, oldest first."""


def git(*args):
    return subprocess.run(["git", *args], cwd=TOP, check=True, capture_output=True).stdout


def files_of(commit):
    return git("ls-tree", "-r", "--name-only", commit).decode().splitlines()


@cache
def checkout(commit):
    """A folder with that release's files. It runs on this environment's packages."""
    folder = settings.DATA_DIR / "releases" / commit
    with tarfile.open(fileobj=BytesIO(git("archive", commit))) as archive:
        archive.extractall(folder, filter="data")
    return folder
