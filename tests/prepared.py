"""What a site's first start makes, made once and copied to each new site of the tests.

A first start takes four times as long as a later one.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = "CROSSFIRE_TEST_PREPARED"
"""The variable that names where these are kept, for all the processes of a run."""

MANAGE = Path(__file__).parent.parent / "manage.py"
MAKERS = {
    "static": "from crossfire_site.hosting.static_files import collect; collect()",
    "database": "from django.core.management import call_command as run;"
    "run('migrate'); run('load_builtins')",
}


def fill(env):
    """Give the site that has this environment whatever it lacks."""
    folder = Path(env["CROSSFIRE_DATA"])
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / "static").exists():
        made = _made("static")
        shutil.copytree(made / "static", folder / "static")
        shutil.copy(made / "static.stamp", folder)
    if not env.get("DATABASE_URL") and not (folder / "crossfire.sqlite3").exists():
        shutil.copy(_made("database") / "crossfire.sqlite3", folder)


def _made(part):
    shared = Path(os.environ[FOLDER])
    folder = shared / f"prepared-{part}"
    with (shared / f"prepared-{part}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            folder.mkdir(exist_ok=True)
            env = os.environ | {"CROSSFIRE_DATA": str(folder), "DATABASE_URL": ""}
            command = [sys.executable, MANAGE, "shell", "-c", MAKERS[part]]
            subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
            (folder / "done").touch()
    return folder
