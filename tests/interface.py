"""What programs can rely on: names, arguments, commands, flags, routes and settings.

To record a release, run this file from the top of its checkout:
`PYTHONPATH=. python -P tests/interface.py > tests/data/released/COMMIT.json`
"""

import inspect
import json
import os
import pkgutil
import re
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path

import django

PACKAGES = "cardgame", "puzzles", "crossfire_site"
PROMISED = (
    *("*.engine.*", "*.bots.*", "*.services", "*.services.*", "*.selectors", "*.models"),
    *("*.builtin", "*.deck_file", "*.jsonlines", "*.sheets", "*.imports", "*.backups"),
)


def parameters(function):
    """Each as its name, its kind, and whether it is required."""
    return [
        [one.name, one.kind.name, one.default is one.empty]
        for one in inspect.signature(function).parameters.values()
    ]


def _modules():
    for package in map(import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if any(fnmatch(found.name, pattern) for pattern in PROMISED):
                yield import_module(found.name)


def _members(kind):
    for name, value in vars(kind).items():
        is_generated = name.startswith(("get_next_by", "get_previous_by")) or name == "objects"
        if not name.startswith("_") and not is_generated:
            is_method = inspect.isfunction(value) or isinstance(value, classmethod | staticmethod)
            yield name, parameters(getattr(kind, name)) if is_method else None


def has_own_constructor(kind):
    return "__init__" in vars(kind) or hasattr(kind, "_fields")


def names():
    """By "module:name", the parameters of what can be called, and None for the rest."""
    found = {}
    for module in _modules():
        for name, value in vars(module).items():
            if name.startswith("_") or getattr(value, "__module__", "") != module.__name__:
                continue
            path = f"{module.__name__}:{name}"
            if inspect.isclass(value):
                found[path] = parameters(value) if has_own_constructor(value) else None
                found |= {f"{path}.{member}": taken for member, taken in _members(value)}
            elif inspect.isfunction(inspect.unwrap(value)):
                found[path] = parameters(value)
    return found


def commands():
    from django.core.management import get_commands, load_command_class

    return {
        name: sorted(
            flag
            for action in load_command_class(app, name).create_parser("", name)._actions
            for flag in action.option_strings or [action.dest]
        )
        for name, app in get_commands().items()
        if app.startswith(PACKAGES)
    }


def routes():
    from tests.crossfire_site.routes import VARIABLE, every_route

    return sorted({VARIABLE.sub("<>", path) for _, path in every_route()})


def settings():
    source = Path(import_module("crossfire_site").__file__).parent
    text = "".join(file.read_text() for file in source.rglob("*.py"))
    return sorted(set(re.findall(r'"(CROSSFIRE_[A-Z_]+|DATABASE_URL)"', text)))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    rows = [[part.__name__, *row] for part in (names, commands) for row in sorted(part().items())]
    rows += [[part.__name__, row, None] for part in (routes, settings) for row in part()]
    print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
