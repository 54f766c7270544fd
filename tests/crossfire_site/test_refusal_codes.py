"""The codes that the source refuses with are those of docs/formats.md, and none is lost."""

import ast
from functools import cache

import pytest

from tests.promise import docs
from tests.releases import RELEASES, checkout
from tests.support import TOP

USUAL_STATUS = ast.Constant(422)


def source_files():
    for marker in TOP.glob("*/__init__.py"):
        if marker.parent.name != "tests":
            yield from marker.parent.rglob("*.py")


def own_code(call):
    """Of `Refusal(message, status, code)`. Both must be written out, or this could not see them."""
    given = dict(zip(("message", "status", "code"), call.args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords}
    if "code" in given:
        yield ast.literal_eval(given["code"]), ast.literal_eval(given.get("status", USUAL_STATUS))


def usual_codes(table):
    """Of a dict like `{404: "not_found"}`."""
    for key, value in zip(table.keys, table.values, strict=True):
        match key, value:
            case ast.Constant(int(status)), ast.Constant(str(code)) if 400 <= status < 600:
                yield code, status


def codes_in(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Refusal"):
            yield from own_code(node)
        elif isinstance(node, ast.Dict):
            yield from usual_codes(node)


@cache
def source_codes():
    """Each with its statuses."""
    found = {}
    texts = (file.read_text() for file in source_files())
    for text in filter(lambda text: "Refusal" in text, texts):
        for code, status in codes_in(text):
            found.setdefault(code, set()).add(status)
    return found


def test_the_documented_codes_and_statuses_are_those_of_the_source():
    assert "stale_step" in source_codes()
    assert docs.refusals(TOP) == source_codes()


@pytest.mark.parametrize("release", list(RELEASES)[1:])  # the first had no codes
def test_a_released_code_keeps_its_status(release):
    released = docs.refusals(checkout(release))
    assert "stale_step" in released
    for code, statuses in released.items():
        assert statuses & source_codes().get(code, set()), code
