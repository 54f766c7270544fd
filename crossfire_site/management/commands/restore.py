import os
import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max

from cardgame.models import Match
from crossfire_site.hosting import backups, schema
from crossfire_site.hosting.heartbeats import Part, beat
from crossfire_site.hosting.models import Heartbeat, Secret
from crossfire_site.hosting.startup import migrate, startup_lock
from crossfire_site.hosting.upgrades import add_no_copy
from crossfire_site.live.models import Topic
from crossfire_site.live.services import publish
from crossfire_site.rooms.models import Room
from crossfire_site.rooms.services.news import URGENT


class Command(BaseCommand):
    help = "Replace the whole site with a backup, all or nothing. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if people have played here"
        )
        add_no_copy(parser)
        parser.add_argument("--upgrade-to", type=Path, help=SUPPRESS)

    def handle(
        self, *args: Any, file: Path, replace: bool, upgrade_to: Path | None, **options: Any
    ) -> None:
        try:
            migrations = backups.migrations_of(file)
            with startup_lock(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
                if upgrade_to:
                    _upgrade(file, migrations, upgrade_to)
                    return
                if not replace and backups.is_used():
                    raise CommandError(
                        "People have used this site. Pass --replace to lose what they did."
                    )
                migrate(no_copy=options["no_copy"])
                if migrations != schema.applied():
                    file = _upgraded(file, Path(folder))
                said = _restore(file)
            self.stdout.write(said)
        except (backups.BadBackup, DatabaseError) as error:
            raise CommandError(f"{error}\nNothing was restored.") from None


@transaction.atomic
def _restore(file: Path) -> str:
    key = _stored_key()
    backups.lock_tables()
    present = list(Heartbeat.objects.exclude(part=Part.WEB))  # that one dates the backup
    with _telling_open_pages():
        rows = backups.load(file)
    for heartbeat in present:
        heartbeat.save()
    call_command("load_builtins")  # an earlier version had fewer
    beat(Part.RESTORE)
    return f"Restored {rows} rows. {_advice(key, _stored_key())}".strip()


def _stored_key() -> str | None:
    return Secret.objects.values_list("key", flat=True).first()


def _advice(key: str | None, restored_key: str | None) -> str:
    if settings.HAS_GIVEN_KEY:
        if restored_key not in (None, settings.SECRET_KEY):
            return "Their site had another key than CROSSFIRE_SECRET_KEY, so all are signed out."
    elif restored_key is None:
        return "They hold no key. Give their site's CROSSFIRE_SECRET_KEY, or all are signed out."
    elif key not in (None, restored_key):
        return "They are another site's, with another key: restart every process."
    return ""


@contextmanager
def _telling_open_pages() -> Iterator[None]:
    """A page heeds only a version above its own, so every version is raised past all of those."""
    watched = {room.topic(URGENT): 0 for room in Room.objects.only("pk")}
    watched |= dict(Topic.objects.values_list("name", "version"))
    highest = max([Match.objects.aggregate(most=Max("version"))["most"] or 0, *watched.values()])
    yield
    if not (highest or watched):
        return
    restored = dict.fromkeys(watched, 0) | dict(Topic.objects.values_list("name", "version"))
    versions = {topic: version + highest + 1 for topic, version in restored.items()}
    Match.objects.update(version=F("version") + highest + 1)
    for match in Match.objects.only("version", "status"):
        if match.topic in versions or match.status != Match.Status.OVER:
            versions[match.topic] = match.version
    for topic, version in versions.items():
        publish(topic=topic, version=version)


def _upgraded(file: Path, folder: Path) -> Path:
    """An older backup goes through its migrations in a scratch database."""
    command = [sys.executable, "-m", "crossfire_site.cli", "restore", str(file.resolve())]
    scratch = {"CROSSFIRE_DATA": str(folder), "DATABASE_URL": "", "CROSSFIRE_SECRET_KEY": ""}
    upgrade = [*command, "--upgrade-to", str(folder / "upgraded")]
    if subprocess.run(upgrade, env=os.environ | scratch, cwd=settings.BASE_DIR).returncode:
        raise backups.BadBackup(f"{file} could not be brought up to this version.")
    return folder / "upgraded"


def _upgrade(file: Path, migrations: schema.Migrations, to: Path) -> None:
    executor = MigrationExecutor(connection)
    last = {app: name for app, name in migrations if (app, name) in executor.loader.graph.nodes}
    executor.migrate(list(last.items()))
    backups.load(file)
    migrate(no_copy=True)
    backups.save(to)
