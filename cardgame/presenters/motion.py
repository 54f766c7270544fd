"""A step as things that move on the screen. `static/js/table/` plays them.

A place is a square's name, "pile", "discard", or a side's "hand-near", "blanks-far" and so on.
"""

from collections.abc import Iterator
from typing import TypedDict

from ..engine.pointing import cell_name
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import Report

BACK, BLANK = "back", "blank"
"""In place of a card's id: one that is face down, and a blank card."""

Flight = tuple[str, str, str]
"""A card, where it was, and where it goes."""


class Motion(TypedDict):
    verb: str
    actor: str  # the square of the ship that takes the marker
    target: str
    flights: list[Flight]


def square_name(cell: str, owner: Seat, near: Seat) -> str:
    return cell and cell_name(cell, owner is not near)


def motion(step: Step, report: Report, seat: Seat, near: Seat) -> Motion:
    """For a step by `seat`, on a screen that has `near` at the bottom."""
    return Motion(
        verb=step.verb,
        actor=square_name(step.ship, seat, near),
        target=square_name(step.target, target_owner(step, seat), near),
        flights=list(_flights(step, report, seat, near)),
    )


def target_owner(step: Step, seat: Seat) -> Seat:
    return seat.other if step.on_enemy_grid else seat


def _flights(step: Step, report: Report, seat: Seat, near: Seat) -> Iterator[Flight]:
    side = "near" if seat is near else "far"
    hand = f"hand-{side}"
    owner = target_owner(step, seat)
    actor = square_name(step.ship, seat, near)
    target = square_name(step.target, owner, near)
    if step.card:
        if report.subject:
            yield report.subject, target, "discard"
        for paid in step.payment:
            yield paid, hand, "discard"
        yield step.card, hand, target
    elif step.source:
        yield report.subject, square_name(step.source, owner, near), target
    elif step.verb == "move":
        yield report.actor, actor, target
    elif step.verb == "block":
        yield report.actor, actor, "discard"
        yield BLANK, f"blanks-{side}", target
    elif step.verb == "salvage":
        yield report.subject, "discard", hand
    elif step.verb in ("draw", "scout"):
        yield BACK, "pile", hand
