"""What the box's pages show of challenges, slips and searches."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crossfire_site.accounts.models import Player
from puzzles import words
from puzzles.engine.cells import Cell, Side
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.slips import Kind, Slip
from puzzles.engine.tiles import TileSet
from puzzles.presenters.board import Board, Mark, TileArt, board
from puzzles.presenters.editor import loose_tiles
from puzzles.presenters.reasons import either

from .limits import MAX_CHALLENGES, SEARCH_SECONDS
from .models import OwnChallenge, Search, Verdict
from .selectors import challenges_of, sets_of, shared_with
from .services.checking import Findings

TILE_KINDS = Kind.HEADING, Kind.SIDE, Kind.ROCK, Kind.MIRRORED, Kind.PIECE_MOVED


LABELS = "number", "title", "origin", "verdict", "level", "solution", "created_at"


class Item(NamedTuple):
    row: OwnChallenge
    picture: str
    mode: str
    mark: str
    has_other_tiles: bool


@lru_cache(maxsize=512)
def picture(puzzle: Puzzle) -> str:
    return render_to_string("puzzles/svg.html#picture", {"board": board(puzzle)})


def items(
    rows: Iterable[OwnChallenge], marks: dict[str, str], tiles: TileSet | None = None
) -> list[Item]:
    return [
        Item(
            row=row,
            picture=picture(row.puzzle),
            mode=str(words.MODES[row.puzzle.mode]),
            mark=marks.get(row.fingerprint, ""),
            has_other_tiles=tiles is not None and row.puzzle.tileset != tiles,
        )
        for row in rows
    ]


def verdict_in_words(entered: Puzzle, findings: Findings) -> str:
    if findings.verdict == Verdict.NONE:
        return _("As it is entered, this challenge has no solution.")
    if findings.verdict == Verdict.SEVERAL and findings.has_more:
        text = _("As it is entered, this challenge has at least %(count)s solutions.")
        return text % {"count": findings.count}
    if findings.verdict == Verdict.SEVERAL:
        text = _("As it is entered, this challenge has %(count)s solutions.")
        return text % {"count": findings.count}
    if findings.verdict == Verdict.TOO_HARD and not entered.unclued_ships:
        return _("The solver gave up, even with a clue on every ship.")
    if findings.verdict == Verdict.TOO_HARD:
        return _(
            "This challenge is too hard for the site to count its solutions. "
            "Check that no clue is missing, or add some."
        )
    return ""


class Suspect(NamedTuple):
    """A likely slip, as the page shows it."""

    text: str
    board: Board | None = None
    tiles: dict[str, object] | None = None
    """For a slip in drawing: the tile as it is drawn, and as it may be."""
    place: int | None = None
    """Among the slips that were found, if one press can mend it."""


def suspects(entered: Puzzle, findings: Findings) -> list[Suspect]:
    found = [_suspect(entered, slip, place) for place, slip in enumerate(findings.slips)]
    if findings.verdict != Verdict.SEVERAL:
        return found
    if not findings.telling:
        return [*found, Suspect(_about_more_clues(entered, findings))]
    text = _("A clue may be missing. One more would be enough, on %(cells)s.")
    cells = either(cell.name for cell in findings.telling)
    return [Suspect(text % {"cells": cells}, _ringed(entered, findings.telling)), *found]


def _about_more_clues(entered: Puzzle, findings: Findings) -> str:
    """For one with several solutions, where no cell is known to settle it."""
    if entered.unclued_ships > 1:
        return _("Two or more clues may be missing. Count them again.")
    if entered.unclued_ships and findings.has_more:
        return _("A clue may be missing. Count them again.")
    return _(
        "No further clue would leave just one: the tiles can lie in several ways with their "
        "ships on the same cells. Check the islands, the mode and the tiles."
    )


def _ringed(puzzle: Puzzle, cells: Iterable[Cell]) -> Board:
    return replace(board(puzzle), rings=[Mark.on(cell, "fault") for cell in cells])


def _suspect(entered: Puzzle, slip: Slip, place: int) -> Suspect:
    text, meant = _slip_in_words(entered, slip), slip.meant
    if slip.kind in TILE_KINDS:
        pair = [puzzle.tileset.by_id[slip.tile] for puzzle in (entered, meant)]
        return Suspect(text, tiles=loose_tiles(pair))
    moved = [laid for laid in meant.islands if laid.tile == slip.tile]
    marked = [TileArt.of(meant.tileset.pieces(laid)) for laid in moved]
    return Suspect(text, replace(_ringed(meant, slip.cells), marked=marked), place=place)


def _slip_in_words(entered: Puzzle, slip: Slip) -> str:
    texts = {
        Kind.MODE: _("The mode may be “%(mode)s”."),
        Kind.COLOURS: _("The anchors and the skulls may be the wrong way round."),
        Kind.COLOUR: _("The clue on %(cell)s may be a skull, and not an anchor."),
        Kind.ISLAND_TURNED: _("The marked island may be turned this way."),
        Kind.CLUE_MOVED: _("The clue on %(cell)s may belong on %(other)s."),
        Kind.ISLAND_MOVED: _("The marked island may lie one cell away, as shown here."),
        Kind.HEADING: _("A ship on tile %(tile)s may be drawn lying the wrong way."),
        Kind.SIDE: _("A ship on tile %(tile)s may be drawn for the wrong side."),
        Kind.ROCK: _("On tile %(tile)s, a high rock and a low rock may be mistaken."),
        Kind.MIRRORED: _("Tile %(tile)s may be drawn as its mirror image."),
        Kind.PIECE_MOVED: _("Something on tile %(tile)s may be drawn on the wrong cell."),
        Kind.EXTRA_CLUE: _("The clue on %(cell)s may not belong there."),
    }
    text = texts[slip.kind]
    if slip.kind is Kind.COLOUR and dict(entered.clues)[slip.cells[0]] is Side.PIRATE:
        text = _("The clue on %(cell)s may be an anchor, and not a skull.")
    cells = dict(zip(("cell", "other"), (cell.name for cell in slip.cells), strict=False))
    return text % {"mode": words.MODES[slip.meant.mode], "tile": slip.tile, **cells}


def search_in_words(search: Search, kept: int) -> str:
    """How a search for new challenges stands. `kept` is how many of its finds are in the box."""
    count, status = len(search.found) if search.is_running else kept, search.state
    if search.found and not count:
        return ""
    values = {"count": count, "wanted": search.wanted, "seconds": SEARCH_SECONDS}
    so_far = _("Found: %(count)s of %(wanted)s.") % values
    if status == Search.Status.DONE:
        done = ngettext(
            "%(count)s new challenge is ready.", "%(count)s new challenges are ready.", count
        )
        return done % values
    if status == Search.Status.RUNNING:
        return so_far if search.seconds else _("The search is waiting for its turn.")
    if status == Search.Status.STOPPED:
        why = _("You stopped the search.")
    elif status == Search.Status.BOX_FULL:
        why = _("Your box filled up. It holds at most %(most)s challenges.")
    elif status == Search.Status.TOO_BUSY:
        why = _("The site was too busy to finish the search. Try again later.")
    elif count:
        why = _("The search has had its %(seconds)s seconds. Search again for more.")
    else:
        why = _(
            "Nothing new turned up in %(seconds)s seconds. These tiles may allow no such "
            "challenge, or none but those that you have. Try another mode or level, or check "
            "how the tiles are drawn."
        )
    return f"{so_far} {why % (values | {'most': MAX_CHALLENGES})}"


def exported_box(player: Player | None) -> dict[str, Any]:
    return {
        "sets": [row.definition | {"name": row.name, "key": row.key} for row in sets_of(player)],
        "challenges": [
            _board(row) | {"set": row.set_key} | {name: getattr(row, name) for name in LABELS}
            for row in challenges_of(player)
        ],
        "shared": [_board(row) | {"title": row.title} for row in shared_with(player)],
    }


def _board(row: OwnChallenge) -> dict[str, Any]:
    return {"challenge": row.get_absolute_url(), **row.content}


def played_paths(player: Player) -> dict[str, str]:
    """By fingerprint, the address of each challenge from a box on which they have progress."""
    played = OwnChallenge.objects.filter(fingerprint__in=player.progress_set.values("fingerprint"))
    return {row.fingerprint: row.get_absolute_url() for row in played}
