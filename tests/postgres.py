"""A private PostgreSQL. As a module, it runs a command with DATABASE_URL set to one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import free_port


def find():
    on_path = [Path(found).resolve().parent for found in [shutil.which("initdb")] if found]
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), *on_path]
    return next((folder for folder in folders if (folder / "pg_ctl").exists()), None)


class Cluster:
    def __init__(self, folder, is_durable):
        self.folder, self.port, self.is_durable = folder, free_port(), is_durable
        self.url = f"postgres://crossfire@127.0.0.1:{self.port}/postgres"

    def run(self, program, *args):
        user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        command = [find() / program, "-D", f"{self.folder}/data", *args]
        subprocess.run(command, user=user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={self.is_durable}"
        self.run("pg_ctl", "-w", "-l", f"{self.folder}/log", "-o", options, "start")

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers on them."""
        main = Path(self.folder, "data", "postmaster.pid").read_text().split()[0]
        others = subprocess.run(["pgrep", "-P", main], capture_output=True).stdout.split()
        try:
            subprocess.run(["kill", "-STOP", main, *others])
            yield
        finally:
            subprocess.run(["kill", "-CONT", main, *others])

    def stop(self, mode="immediate"):
        self.run("pg_ctl", "-w", "-m", mode, "stop")


@contextmanager
def private_postgres(is_durable=True):
    with TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(folder, is_durable)
        cluster.run("initdb", "-A", "trust", "-U", "crossfire", "-E", "UTF8", "--locale=C", "-N")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    if not (find() and sys.argv[1:]):
        sys.exit(not find())
    with private_postgres(is_durable=False) as running:
        sys.exit(
            subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": running.url}).returncode
        )
