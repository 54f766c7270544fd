"""How a seated player's table keeps up with no JavaScript. Each load is also their sign of life."""

from dataclasses import dataclass
from urllib.parse import urlencode

from .table import TablePage

FOR_AN_OPPONENT, FOR_A_STEP = 12, 4
TO_BE_SEEN = 60  # well within the absence after which a live match can be claimed


@dataclass(frozen=True)
class Reload:
    seconds: int
    query: str = ""

    @property
    def is_frequent(self) -> bool:
        return self.seconds == FOR_A_STEP


def next_reload(page: TablePage, status: str, is_paused: bool) -> Reload | None:
    """A reload closes every open panel, so a player who waits can pause it."""
    if status == "over":
        return None
    if status == "waiting":
        return Reload(FOR_AN_OPPONENT)
    if not page.prompt and not is_paused:
        return Reload(FOR_A_STEP)
    if not page.is_live:
        return None
    draft = " ".join(page.draft.chosen)
    return Reload(TO_BE_SEEN, f"?{urlencode({'draft': draft})}" if draft else "")
