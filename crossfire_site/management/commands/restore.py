import os
import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max

from cardgame.models import LOBBY, Match
from crossfire_site.accounts.models import Player, User
from crossfire_site.hosting import backups
from crossfire_site.hosting.models import Secret
from crossfire_site.hosting.startup import alone
from crossfire_site.live.models import Topic
from crossfire_site.live.selectors import version_of
from crossfire_site.live.services import publish


class Command(BaseCommand):
    help = "Replace the whole site with a backup, all or nothing. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if people have played here"
        )
        parser.add_argument("--upgrade-to", type=Path, help=SUPPRESS)

    def handle(
        self, *args: Any, file: Path, replace: bool, upgrade_to: Path | None, **options: Any
    ) -> None:
        try:
            migrations = backups.migrations_of(file)
            with alone(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
                if upgrade_to:
                    _upgrade(file, migrations, upgrade_to)
                    return
                call_command("migrate", verbosity=0, interactive=False)
                if not replace and (User.objects.exists() or Player.objects.exists()):
                    raise CommandError(
                        "People have used this site. Pass --replace to lose what they did."
                    )
                if migrations != backups.applied():
                    file = _upgraded(file, Path(folder))
                said = self._restore(file)
            self.stdout.write(said)
        except (backups.BadBackup, DatabaseError) as error:
            raise CommandError(f"{error}\nNothing was restored.") from None

    @transaction.atomic
    def _restore(self, file: Path) -> str:
        key = Secret.objects.values_list("key").first()
        seen = Topic.objects.aggregate(most=Max("version"))["most"]
        rows = backups.load(file)
        if seen:  # open pages only heed a version above theirs
            going = Match.objects.exclude(status=Match.Status.OVER)
            going.update(version=F("version") + seen + 1)
            for match in going.only("version"):
                publish(topic=match.topic, version=match.version)
            publish(topic=LOBBY, version=version_of(LOBBY) + seen + 1)
        is_foreign = key and key != Secret.objects.values_list("key").first()
        advice = " They are another site's, with another key: restart every process."
        return f"Restored {rows} rows.{advice if is_foreign else ''}"


def _upgraded(file: Path, folder: Path) -> Path:
    """An older backup goes through its migrations in a scratch database."""
    command = [sys.executable, "-m", "crossfire_site.cli", "restore", str(file.resolve())]
    env = os.environ | {"CROSSFIRE_DATA": str(folder), "DATABASE_URL": ""}
    upgrade = [*command, "--upgrade-to", str(folder / "upgraded")]
    if subprocess.run(
        upgrade, env=env, cwd=settings.BASE_DIR, stdout=subprocess.DEVNULL
    ).returncode:
        raise backups.BadBackup(f"{file} could not be brought up to this version.")
    return folder / "upgraded"


def _upgrade(file: Path, migrations: backups.Migrations, to: Path) -> None:
    executor = MigrationExecutor(connection)
    last = {app: name for app, name in migrations if (app, name) in executor.loader.graph.nodes}
    executor.migrate(list(last.items()))
    backups.load(file)
    call_command("migrate", verbosity=0, interactive=False)
    call_command("backup", to)
