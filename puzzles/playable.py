"""The one interface between a board, wherever it comes from, and all that plays or shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Any, Protocol

from django.utils import timezone

from crossfire_site.accounts.models import Player

from . import words
from .engine.challenge import Challenge as Puzzle
from .engine.challenge import Level
from .engine.tiles import Laid
from .models import Progress


class Source(Protocol):
    """A stored row that holds a board. As text, it is the board's title."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def answer(self) -> tuple[Laid, ...]: ...
    @property
    def fingerprint(self) -> Any: ...
    @property
    def level(self) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class Playable:
    puzzle: Puzzle
    answer: tuple[Laid, ...]
    """Its one solution."""
    fingerprint: str
    """What progress and attempts are stored under."""
    title: str
    level: str
    url: str
    """Where `board_urls` is mounted for it."""
    number: int | None = None
    own_title: str = ""
    """The title that its maker gave it, if they did."""
    day: date | None = None
    """A daily's. A solve from before that day does not count for it."""
    zone: tzinfo | None = None
    """The player's, by which their days go. None stands for the site's."""
    is_homemade: bool = False
    """Nobody has vouched for how long reasoning about it takes, so a side process does that."""

    solver: Player | None = None
    """Whose progress it is. None stands for the visitor."""
    allows_hints: bool = True
    allows_solution: bool = True
    takes_own_times: bool = True
    """A late solve is dated and timed as its device says. If not, it counts as it arrives."""
    why_closed: str = ""
    """If set, no change is taken, and this is the refusal's message."""
    guard: Callable[[], None] = lambda: None
    """Called first in the transaction of each change. It may take a lock, and raise Refusal."""
    on_change: Callable[[bool], None] = lambda _is_first_solve: None
    """Called in the transaction of each move, mark or help."""

    template: str = ""
    """Its page, which extends `puzzles/play.html` and has the partials that are named there."""
    context: Callable[[Progress, bool], dict[str, Any]] = lambda progress, is_solved: {}
    """What that page adds, such as where "Next" leads."""
    task: str = ""
    """Words that teach. A board that has some shows no timer."""
    has_tools: bool = True
    """The pencil, the trial, Redo and "Right so far?"."""
    is_pictured: bool = False
    """For a child who reads little: its hints show, with few words, and it has no timer."""
    earlier_url: Callable[[str], str | None] = lambda fingerprint: None
    """Where a board that used to be at this address is kept, if an author's edit replaced it."""

    @classmethod
    def of(cls, row: Source, **fields: Any) -> "Playable":
        content = {"puzzle": row.puzzle, "answer": row.answer, "fingerprint": row.fingerprint}
        return cls(**content, title=str(row), level=row.level, **fields)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def level_name(self) -> str:
        return str(words.LEVELS[Level(self.level)]) if self.level else ""
