"""A release has a version of its own, and keeps the migrations of those before it."""

import re
import tomllib

import pytest
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from crossfire_site import __version__
from tests.releases import RELEASES, files_of
from tests.support import TOP, manage


def needs_a_new_version(migrations, version):
    commit, released = list(RELEASES.items())[-1]
    added = migrations - {"/".join(name.split("/")[-3:]) for name in files_of(commit)}
    return bool(added) and Version(version) <= Version(released)


def test_new_migrations_come_with_a_new_version():
    packages = "crossfire_site", "puzzles", "cardgame"
    found = (path for name in packages for path in (TOP / name).rglob("migrations/0*.py"))
    migrations = {"/".join(path.parts[-3:]) for path in found}
    assert not needs_a_new_version(migrations, __version__), "Raise __version__."
    assert needs_a_new_version({"puzzles/migrations/9999_next.py"}, list(RELEASES.values())[-1])


def test_the_version_is_shown_and_has_its_notes(admin_client, author_client):
    assert manage("--version").stdout.decode() == f"{__version__}\n"
    assert re.search(r"^## (\S+)", (TOP / "CHANGELOG.md").read_text(), re.M)[1] == __version__
    for client, sees_more in [(admin_client, True), (author_client, False)]:
        page = client.get("/admin/").text
        assert (f"<td>{__version__}</td>" in page, "Daily backup" in page) == (True, sees_more)


@pytest.mark.parametrize("file", ["README.md", "docs/hosting.md", "scripts/venv.sh"])
def test_the_pythons_that_are_named_are_those_that_install(file):
    project = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]
    allowed = list(SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(30)))
    assert f"Python {allowed[0]} to {allowed[-1]}" in (TOP / file).read_text()
