"""What the import contracts cannot say: only services write, and tests share only helpers."""

import ast
import re

import pytest

from tests.support import TOP

APPS = [
    *("puzzles", "cardgame"),
    *(f"crossfire_site/{name}" for name in ("accounts", "live", "profiles", "rooms", "workshop")),
]
WRITES = {
    "save",
    "delete",
    "create",
    "bulk_create",
    "bulk_update",
    "get_or_create",
    "update_or_create",
}
NOT_ROWS = "canvas", "super()"
"""A PDF is saved too, and a subclass may extend one of Django's own writers."""


def writes_in(source):
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        owner, _dot, method = ast.unparse(call.func).rpartition(".")
        keywords = {keyword.arg for keyword in call.keywords}
        is_update = method == "update" and keywords and not call.args
        is_write = (method in WRITES or is_update) and "commit" not in keywords
        if is_write and owner and not owner.endswith(NOT_ROWS):
            yield ast.unparse(call)


def may_write(file):
    """Sessions are stored by a backend that Django calls."""
    return {"services", "services.py", "migrations", "sessions.py"}.intersection(file.parts)


@pytest.mark.parametrize("app", APPS)
def test_only_services_write(app):
    files = (file for file in (TOP / app).rglob("*.py") if not may_write(file.relative_to(TOP)))
    found = {file.name: list(writes_in(file.read_text())) for file in files}
    assert {name: calls for name, calls in found.items() if calls} == {}


def test_a_write_would_be_found():
    assert len(list(writes_in("row.save(); rows.update(a=1); known.update(other)"))) == 2


def test_no_test_file_is_imported():
    imports = re.compile(r"^\s*from tests\b\S*(\.| import .*\b)test_", re.MULTILINE)
    assert [
        file.name for file in (TOP / "tests").rglob("*.py") if imports.search(file.read_text())
    ] == []
