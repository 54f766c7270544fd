"""What goes into a set's booklet: only what its tiles, as they are now, solve in one way."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from crossfire_site.core.fonts import missing_font_notice
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.side_processes import OutOfTime
from puzzles.engine.slips import carried_over
from puzzles.engine.tiles import TileSet
from puzzles.pdf.booklet import Entry
from puzzles.selectors.reasoning import solutions_of

from .models import OwnChallenge
from .selectors import BoxSet
from .services.checking import quickly


def font_notice_for(box_set: BoxSet, titles: Iterable[str]) -> str:
    """Empty if a booklet can show all that its owner wrote."""
    return missing_font_notice(box_set.name if box_set.own else "", *titles)


def entries_on(tiles: TileSet, rows: Sequence[OwnChallenge]) -> list[Entry]:
    """Of these sound challenges. Those that were made with earlier tiles are solved again."""
    entries = [
        Entry(row.number, row.get_level_display(), row.puzzle, row.answer, row.title)
        for row in rows
    ]
    if all(entry.challenge.tileset == tiles for entry in entries):
        return entries
    try:
        return quickly(_solved_on, tiles, entries)
    except OutOfTime:
        message = _("Trying all these with your changed tiles would take too long. Tick fewer.")
        raise Refusal(message, code="too_many") from None


def _solved_on(tiles: TileSet, entries: Sequence[Entry]) -> list[Entry]:
    solved = []
    for entry in entries:
        if entry.challenge.tileset == tiles:
            solved.append(entry)
        elif puzzle := carried_over(entry.challenge, tiles).challenge:
            found = solutions_of(puzzle) or []
            if len(found) == 1:
                # Its level was for the earlier tiles, and grading takes far longer than solving.
                solved.append(entry._replace(level="", challenge=puzzle, solution=found[0]))
    return solved
