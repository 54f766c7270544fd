"""For code above the puzzle: a challenge that is set for someone, on its setter's terms."""

from collections.abc import Callable
from dataclasses import dataclass

from crossfire_site.accounts.models import Player


@dataclass(frozen=True)
class Assignment:
    url: str
    """Where the setter has mounted `urls.assigned_patterns`."""
    solver: Player | None
    """Whose progress and attempts the work is stored as. None stands for the visitor."""
    template: str
    """The page around the board. It extends `puzzles/play.html`."""
    context: Callable[[bool], dict[str, object]]
    """What that page adds, given whether the board is solved."""
    on_change: Callable[[bool], None]
    """Called in each change's transaction, with whether that was the first solve."""
    allows_hints: bool
    allows_solution: bool
    why_closed: str = ""
    """If set, no change is taken, and this is the refusal's message."""
