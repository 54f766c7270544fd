import gzip

import pytest
from django.core.management.base import CommandError

from crossfire_site.accounts.models import Player
from tests.support import manage, run_command


def test_an_id_is_never_given_again(transactional_db, tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    make = "print(Player.objects.create(pk=7000).pk); Player.objects.all().delete()"
    manage("migrate", env=env)
    assert manage("shell", "-v0", "-c", make, env=env).stdout == b"7000\n"
    manage("backup", tmp_path / "file", env=env)
    run_command("restore", tmp_path / "file")
    assert Player.objects.create().pk > 7000


@pytest.mark.parametrize(
    "damage", [lambda lines: lines[:1], lambda lines: [*lines[:2], b"[1]", *lines[2:]]]
)
def test_a_damaged_backup_changes_nothing(transactional_db, tmp_path, damage):
    run_command("backup", file := tmp_path / "file")
    file.write_bytes(
        gzip.compress(b"\n".join(damage(gzip.decompress(file.read_bytes()).splitlines())))
    )
    kept = Player.objects.create()
    with pytest.raises(CommandError, match="Nothing was restored"):
        run_command("restore", file, "--replace")
    assert Player.objects.get() == kept
    assert Player.objects.create().pk > kept.pk


def test_a_backup_overwrites_only_a_backup(transactional_db, tmp_path):
    (file := tmp_path / "crossfire.sqlite3").write_text("precious")
    with pytest.raises(CommandError, match="left alone"):
        run_command("backup", file)
    assert file.read_text() == "precious"
