"""What the user docs of a checkout show."""

import re
from typing import NamedTuple

from tests.promise.facts import route_of

FOR_DEVELOPERS = {"architecture.md", "figures.md"}
PLACES = {
    "<room>": "/rooms/<key>/",
    "<set>": "/box/sets/<key>/",
    "<challenge>": "/box/challenges/<key>/",
}
CODE = re.compile(r"`([^`\n]+)`")
ROUTE = re.compile(rf"(?:(GET|POST) )?((?:/(?!etc/)|…/|{'|'.join(PLACES)})\S*)")
COMMAND = re.compile(
    r"(?:\./manage\.py |(?:^|`)crossfire |scripts/(?=serve))([a-z_]+)([^`|\n]*)", re.M
)
FLAG = re.compile(r"--[a-z][a-z-]*")


class Route(NamedTuple):
    method: str
    path: str


def _text(top):
    pages = [top / "README.md", *sorted(top.glob("docs/*.md"))]
    return "\n".join(page.read_text() for page in pages if page.name not in FOR_DEVELOPERS)


def routes(top):
    """For each line that shows routes: those, and the fields that it lists beside them."""
    base = ""
    for line in _text(top).splitlines():
        shown, fields, method = [], set(), "GET"
        for found in filter(None, map(ROUTE.fullmatch, CODE.findall(line))):
            method = found[1] or method
            path = route_of(_in_full(found[2], base))
            if "<>/" in path and not found[2].startswith("…"):
                base = path[: path.rindex("<>/") + len("<>/")]
            shown.append(Route(method, path))
            fields.update(re.findall(r"[?&](\w+)", found[2]))
        if shown:
            yield shown, fields | _fields_in_first_column(line)


def _in_full(url, base):
    for short, full in (PLACES | {"…/": base}).items():
        url = url.replace(short, full)
    return url


def _fields_in_first_column(line):
    listed = re.match(r"\|[^|]*? with ([^|]*)", line)
    words = CODE.findall(listed[1]) if listed else []
    return {word.partition("=")[0] for word in words if not ROUTE.fullmatch(word)}


def commands(top):
    """Each command's name, with the flags that are shown on a line with it."""
    found = {}
    for name, rest in COMMAND.findall(_text(top)):
        found.setdefault(name, set()).update(FLAG.findall(rest))
    return found


def lone_flags(top):
    """Those that a sentence names without their command."""
    return set(re.findall(rf"`({FLAG.pattern})", _text(top)))


def settings(top):
    return set(re.findall(r"CROSSFIRE_[A-Z_]+|DATABASE_URL", _text(top)))


def throttles(top):
    return [name for row in _table(top, "Throttles") for name in CODE.findall(row[0])]


def refusals(top):
    """Each code in their table, with the statuses of its rows."""
    found = {}
    for statuses, codes, *_cause in _table(top, "Refusals"):
        for code in CODE.findall(codes):
            found.setdefault(code, set()).update(map(int, statuses.split(",")))
    return found


def _table(top, heading):
    """The cells of each row under this heading."""
    section = _text(top).partition(f"## {heading}\n")[2].partition("\n#")[0]
    return [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
