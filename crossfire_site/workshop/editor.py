"""The studio's challenge editor, as the public uses it: no solving in the web process."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from crossfire_site.hosting.side_processes import OutOfTime
from puzzles import forms
from puzzles.editor.challenge import ACTIONS, Editor, adopted
from puzzles.engine.cells import Cell, Side
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.challenge import Clue, Mode
from puzzles.engine.cluing import true_clues
from puzzles.engine.errors import InvalidInput
from puzzles.engine.sketch import Sketch
from puzzles.engine.tiles import Laid

from .services.checking import quickly

OFFERED = {*ACTIONS} - {"suggest", "easier", "harder"}
"""Those three take seconds. A search for new challenges does their job here."""


@dataclass
class BoxEditor(Editor):
    can_suggest = False
    folds_solution = True

    is_copying: bool = False
    """The challenge is from a booklet, so nothing is shown that would spoil it."""

    def keep(self, data: QueryDict) -> Sketch:
        try:
            return quickly(Editor.keep, self, data)
        except OutOfTime:
            raise Refusal(
                _("That would take too long. Add a clue or two, and try again.")
            ) from None

    def adopt(self, data: QueryDict) -> Sketch:
        try:
            sketch = quickly(adopted, self.sketch)
        except OutOfTime:
            sketch = self._fully_clued()
        self.is_backwards = False
        return sketch

    def _fully_clued(self) -> Sketch:
        if not (met := self.sketch.met):
            return adopted(self.sketch)  # which refuses at once
        self.said = _(
            "Finding the fewest clues would take too long, so every ship has one. "
            "Take some away to make it harder."
        )
        return replace(self.sketch, mode=met.mode, clues=tuple(true_clues(met, self.sketch.ships)))

    def finished(self) -> Puzzle:
        """What a save stores."""
        if self.is_refused:
            raise Refusal(self.said)
        if self.is_backwards and self.sketch.ships:
            self.sketch = self.adopt(QueryDict())
        if not (puzzle := self.sketch.challenge):
            raise Refusal(_("Lay every island before you save."))
        return puzzle

    def twins(self, number: int | None) -> list[Any]:
        """Those would tell of drafts and of dailies to come."""
        return []

    def findings(self) -> dict[str, Any]:
        if not self.is_backwards and not self.sketch.challenge:
            return {"verdict": _("Drag every island onto the sea.")}
        if self.is_copying:
            return {"verdict": _("When the board looks like the one in your booklet, save it.")}
        try:
            return quickly(Editor.findings, self)
        except OutOfTime:
            text = _(
                "This board is too hard to judge at a glance. Save it, and it will be checked."
            )
            return {"verdict": text}

    def take_typed(self, data: QueryDict) -> None:
        """With no JavaScript, the islands and clues are typed."""
        try:
            self.sketch = _typed(self.sketch, data)
        except InvalidInput as error:
            self.said = _("This board cannot be laid: %(cause)s.") % {"cause": error.worded(_)}
            self.is_refused = True
        except Refusal as refusal:
            self.said, self.is_refused = refusal.message, True


def _typed(sketch: Sketch, data: QueryDict) -> Sketch:
    laid = []
    for tile in sketch.tileset.islands:
        if at := data.get(f"at-{tile.id}", "").strip():
            turn = forms.read_count(data, f"turn-{tile.id}") % 4
            laid.append(Laid(tile.id, Cell.parse(at), turn))
    clues = {
        Cell.parse(name): side
        for side in Side
        for name in data.get(side, "").replace(",", " ").split()
    }
    mode = Mode(str(data["mode"])) if data.get("mode") in tuple(Mode) else sketch.mode
    return Sketch(sketch.tileset, mode, tuple(laid), tuple(map(Clue._make, clues.items())))
