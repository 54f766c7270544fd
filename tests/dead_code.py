"""Run by `scripts/check`: it fails if the source has a name that only tests, or nothing, use."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path

from vulture import Vulture

TOP = Path(__file__).parent.parent
PACKAGES = "crossfire_site", "puzzles", "cardgame"
LIBRARIES = "django", "servestatic", "csp", "uvicorn", "dateutil", "reportlab.platypus"
"""They read settings and attributes, and call methods, by name."""
REGISTERED = ["@register.*", "@admin.register", "@composes"]
FOUND_BY_DJANGO = ["*Config", "Command", "Meta", "Media", "clean_*"]
STORED = ["played_at"]
"""Columns that no code reads yet, but that could not be filled in later."""


def words_in(texts):
    return {word for text in texts for word in re.findall(r"\w+", text)}


def named_in_templates():
    texts = (file.read_text() for file in (TOP / "templates").rglob("*.*"))
    return words_in(tag for text in texts for tag in re.findall(r"{[{%].*?[}%]}", text))


def named_in_code(files):
    """By a string, as settings and the admin name things, or by a keyword, as queries do."""
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    strings = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    keywords = (node.arg or "" for node in nodes if isinstance(node, ast.keyword))
    names = words_in([*(text for text in strings if " " not in text), *keywords])
    return {part for name in names for part in name.split("__")}


def named_by_libraries():
    folders = (Path(import_module(name).__file__).parent for name in LIBRARIES)
    return words_in(file.read_text() for folder in folders for file in folder.rglob("*.py"))


def is_a_modules_own(item):
    line = item.filename.read_text().splitlines()[item.first_lineno - 1]
    return not line.startswith(" ") and not item.filename.name.endswith(("settings.py", "urls.py"))


def main():
    sources = [file for name in PACKAGES for file in (TOP / name).rglob("*.py")]
    own = [file for file in sources if "migrations" not in file.parts]
    vulture = Vulture(ignore_names=FOUND_BY_DJANGO + STORED, ignore_decorators=REGISTERED)
    vulture.scavenge(sources)
    used, hooks = named_in_templates() | named_in_code(own), named_by_libraries()
    dead = [
        item.get_report()
        for item in vulture.get_unused_code()
        if item.filename in own
        and item.name not in used
        and (is_a_modules_own(item) or item.name not in hooks)
    ]
    sys.exit("\n".join(dead) or None)


if __name__ == "__main__":
    main()
