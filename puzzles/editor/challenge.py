"""The challenge editor's answers. Its state lives in the form, and nothing here is stored."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.http import QueryDict
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from .. import forms, words
from ..engine.cells import Cell
from ..engine.challenge import Level, Mode
from ..engine.errors import InvalidInput
from ..engine.sketch import Sketch
from ..engine.tiles import TileSet
from ..presenters import editor as presenter
from ..presenters import walk
from ..presenters.board import board
from ..presenters.play import Goal
from ..selectors.challenges import twins_of
from ..selectors.reasoning import grade_of, solutions_of, steps_of
from . import suggestions

MAX_UNDOS = 40


def read_sketch(tileset: TileSet, text: str) -> Sketch:
    try:
        return Sketch.read(tileset, json.loads(text))
    except InvalidInput as error:
        cause = error.worded(_)
    except (ValueError, RecursionError):
        cause = _("this is not a board")
    raise Refusal(_("This board cannot be laid: %(cause)s.") % {"cause": cause})


def write_sketch(sketch: Sketch) -> str:
    return json.dumps(sketch.write(), separators=(",", ":"))


def adopted(sketch: Sketch) -> Sketch:
    """With the mode that its laid solution meets, and the fewest clues for it."""
    if not (met := sketch.met):
        raise Refusal(
            _("The laid ships must fill the board and meet a mode. Finish, or clear them.")
        )
    clued = suggestions.unique(met, sketch.ships).challenge
    return replace(sketch, mode=clued.mode, clues=clued.clues)


@dataclass
class Editor:
    can_suggest = True
    folds_solution = False

    sketch: Sketch
    history: list[str] = field(default_factory=list)
    is_backwards: bool = False
    said: str = ""
    is_refused: bool = False

    @classmethod
    def read(cls, tileset: TileSet, data: QueryDict) -> Self:
        editor = cls(Sketch(tileset), data.get("history", "").split(), "backwards" in data)
        try:
            editor.sketch = read_sketch(tileset, data.get("board", ""))
        except Refusal as refusal:
            editor.said, editor.is_refused = refusal.message, True
        return editor

    def act(self, action: str, data: QueryDict) -> None:
        before = write_sketch(self.sketch)
        try:
            self.sketch = getattr(self, ACTIONS[action].__name__)(data)
        except Refusal as refusal:
            self.said, self.is_refused = refusal.message, True
        if action != "undo" and write_sketch(self.sketch) != before:
            self.history = [*self.history, before][-MAX_UNDOS:]

    @property
    def shown(self) -> Sketch:
        """The ship tiles wait out of sight while islands and clues are edited."""
        return self.sketch if self.is_backwards else self.sketch.without_ships()

    def lay(self, data: QueryDict) -> Sketch:
        try:
            return self.shown.lay(forms.read_laid(data))
        except InvalidInput:
            raise Refusal(_("The tile does not fit there.")) from None

    def lift(self, data: QueryDict) -> Sketch:
        return self.shown.lift(self._tile(data), forms.read_turn(data))

    def turn(self, data: QueryDict) -> Sketch:
        return self.shown.turn(self._tile(data))

    def _tile(self, data: QueryDict) -> str:
        if (tile := forms.read_tile(data)) not in self.sketch.tileset.by_id:
            raise Refusal(_("This tile set has no such tile."))
        return tile

    def clue(self, data: QueryDict) -> Sketch:
        with suppress(InvalidInput):
            return self.sketch.next_clue(Cell.parse(data.get("at")))
        raise Refusal(_("That cell is not on the board."))

    def mode(self, data: QueryDict) -> Sketch:
        is_known = data.get("value") in tuple(Mode)
        return replace(self.sketch, mode=Mode(str(data["value"]))) if is_known else self.sketch

    def undo(self, data: QueryDict) -> Sketch:
        return read_sketch(self.sketch.tileset, self.history.pop()) if self.history else self.sketch

    def restart(self, data: QueryDict) -> Sketch:
        return self.sketch.without_ships() if self.is_backwards else replace(self.sketch, clues=())

    def way(self, data: QueryDict) -> Sketch:
        self.is_backwards = data.get("value") == "backwards"
        return self.sketch

    def keep(self, data: QueryDict) -> Sketch:
        """Add the fewest clues that leave only one of the pictured solutions."""
        if data.get("seen_board", data.get("board")) != data.get("board"):
            raise Refusal(_("The board has changed since that picture. Choose again."))
        puzzle, index = self.sketch.challenge, forms.read_count(data, "value")
        found = (puzzle and solutions_of(puzzle, presenter.MAX_PICTURED)) or []
        if not puzzle or index >= len(found):
            raise Refusal(_("There is no such solution."))
        return Sketch.of(suggestions.unique(puzzle, found[index]).challenge)

    def adopt(self, data: QueryDict) -> Sketch:
        sketch, self.is_backwards = adopted(self.sketch), False
        return sketch

    def suggest(self, data: QueryDict) -> Sketch:
        level = data.get("wanted") if data.get("wanted") in tuple(Level) else Level.JUNIOR
        return self._take(
            suggestions.suggest(self.sketch.tileset, self.sketch.mode, Level(str(level)))
        )

    def easier(self, data: QueryDict) -> Sketch:
        return self._take(suggestions.regrade(self.sketch.challenge, -1))

    def harder(self, data: QueryDict) -> Sketch:
        return self._take(suggestions.regrade(self.sketch.challenge, 1))

    def _take(self, suggestion: suggestions.Suggestion) -> Sketch:
        self.said, self.is_backwards = suggestion.said, False
        return Sketch.of(suggestion.puzzle)

    def context(self, number: int | None, wanted: str = "") -> dict[str, Any]:
        """`number` is the challenge's own, which it does not repeat."""
        sketch = self.sketch
        return {
            "editor": self,
            "state": write_sketch(sketch),
            "play": presenter.bench(self.shown, self.is_backwards),
            "modes": words.MODES,
            "goal": Goal.of(sketch.mode, sketch.tileset.range).text,
            "levels": words.LEVELS,
            "wanted": wanted or Level.JUNIOR,
            "twins": self.twins(number),
            **self.findings(),
        }

    def twins(self, number: int | None) -> list[Any]:
        if self.is_backwards or not (puzzle := self.sketch.challenge):
            return []
        return [twin for twin in twins_of(puzzle) if not number or twin.number != number]

    def findings(self) -> dict[str, Any]:
        """What the solver makes of the board. This reads no database."""
        return self._offer() if self.is_backwards else self._analysis()

    def _analysis(self) -> dict[str, Any]:
        if not (puzzle := self.sketch.challenge):
            return {"verdict": _("Drag every island onto the sea, or ask for a suggestion.")}
        found = solutions_of(puzzle, presenter.MAX_COUNTED + 1)
        context = {
            "verdict": presenter.soundness(puzzle, found),
            "solutions": presenter.compared(puzzle, found or []),
        }
        if len(found or ()) != 1:
            return context
        grade = grade_of(puzzle)
        moves = walk.moves(puzzle, steps_of(puzzle))
        return context | {
            "level": words.LEVELS[grade.level],
            "effort": grade.effort,
            "moves": moves,
        }

    def _offer(self) -> dict[str, Any]:
        if not self.sketch.is_full:
            return {
                "verdict": _("Lay every tile. The editor then says which mode the board meets.")
            }
        if not (met := self.sketch.met):
            text = _("This board meets no mode: of each side, all ships must be hit, or none.")
            return {"verdict": text}
        verdict = _("This board meets the mode “%(mode)s”.") % {"mode": words.MODES[met.mode]}
        try:
            clued = suggestions.unique(met, self.sketch.ships)
        except Refusal as refusal:
            return {"verdict": f"{verdict} {refusal.message}"}
        level = words.LEVELS[grade_of(clued.challenge).level]
        return {
            "verdict": verdict,
            "offer": clued,
            "offered": board(clued.challenge),
            "level": level,
        }


ACTIONS: dict[str, Callable[[Editor, QueryDict], Sketch]] = {
    action.__name__: action
    for action in (
        *(Editor.lay, Editor.lift, Editor.turn, Editor.clue, Editor.mode, Editor.undo),
        *(Editor.restart, Editor.way, Editor.keep, Editor.adopt),
        *(Editor.suggest, Editor.easier, Editor.harder),
    )
}
