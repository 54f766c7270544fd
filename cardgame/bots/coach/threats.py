"""The replies that hurt after the played turn, and fail against the better one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.steps import Step
from ...engine.view import View
from .causes import Ban, Cause, Kind
from .lines import Line, answered, closed, worsened

MAX_THREATS = 4
"""Each costs a trial."""


class Threat(NamedTuple):
    cause: Cause
    bans: tuple[Ban, ...]  # what takes the whole reply away
    reply: tuple[Step, ...]


def threats_of(
    view: View, played: Sequence[Step], better: Sequence[Step], replies: Sequence[Sequence[Step]]
) -> list[Threat]:
    """Of the `replies`, which come best first, the first for each way of doing harm."""
    found: dict[frozenset[Ban], Threat] = {}
    for reply in replies:
        whole = closed(view, [*played, *reply])[len(played) :]
        if harms := dict(_harms(view, played, better, whole)):
            bans = tuple(harms.values())
            found.setdefault(frozenset(bans), Threat(next(iter(harms)), bans, whole))
        if len(found) == MAX_THREATS:
            break
    return list(found.values())


def _harms(
    view: View, played: Sequence[Step], better: Sequence[Step], reply: Sequence[Step]
) -> Iterator[tuple[Cause, Ban]]:
    """Those that cost a column come first."""
    seat, replied = view.table.mover, Line.of(view, [*played, *reply])
    answer = replied.log[len(played) :]
    parried = answered(view, better, answer)
    # A column that falls to the reply either way explains nothing.
    held = worsened(parried.table, replied.table, seat)
    lost = set(worsened(Line.of(view, played).table, replied.table, seat)).intersection(held)
    for _, _, step, report, _ in answer:
        column, left = step.target[:1], (step.source or step.ship)[:1]
        if step.verb == "push" and left in lost and left != column:
            yield Cause(Kind.PUSHED, left, report.subject), Ban(("push",), report.subject)
        elif step.verb in ("move", "tow") and column in lost and column != left:
            cause = Cause(Kind.OVERTAKEN, column, report.subject or report.actor)
            yield cause, Ban(("move", "tow"), column=column)

    still_possible = [one.step for one in parried.log[len(better) :]]
    for _, _, step, report, _ in answer:
        column = step.target[:1]
        if step.verb == "drain" and step not in still_possible:
            yield Cause(Kind.DRAINED, column, report.subject), Ban(("drain",), column=column)
        elif step.verb == "block" and step not in still_possible:
            yield Cause(Kind.BLOCKED, column), Ban(("block",), column=column)
