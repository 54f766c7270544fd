"""The form with which an admin writes a challenge."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ..engine import tiles
from ..engine.cells import Cell, Side
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Clue, Mode
from ..engine.errors import InvalidInput
from ..engine.solver import Solution
from ..models import Challenge, TileSet
from ..presenters.board import Layout
from ..services.catalogue import solutions_of

MOST_COUNTED = 20
ISLAND_PREFIX = "island_"


class IslandWidget(forms.MultiWidget):
    """Its value is a list of the cell and the turn."""

    def decompress(self, value: None) -> list[Any]:
        return [None, None]


def _island_values(islands: Iterable[tiles.Laid]) -> dict[str, list[Any]]:
    return {ISLAND_PREFIX + laid.tile: [laid.at.name, laid.turn] for laid in islands}


class IslandField(forms.MultiValueField):
    def __init__(self, tileset: tiles.TileSet, tile: tiles.Tile) -> None:
        self.tile = tile
        cells = [(cell.name, cell.name) for cell in sorted(tileset.cells)]
        turns = [(turn, f"{turn * 90}°") for turn in tiles.TURNS]
        at = forms.ChoiceField(choices=cells)
        turn = forms.TypedChoiceField(choices=turns, coerce=int)
        at.widget.attrs["aria-label"], turn.widget.attrs["aria-label"] = _("Cell"), _("Turn")
        super().__init__(
            [at, turn],
            widget=IslandWidget({"at": at.widget, "turn": turn.widget}),
            label=gettext("Island %(id)s") % {"id": tile.id},
            help_text=_("The cell of its top left corner, and how far it is turned clockwise."),
        )

    def compress(self, data_list: list[Any]) -> tiles.Laid:
        return tiles.Laid(self.tile.id, Cell.parse(data_list[0]), data_list[1])


class CellsField(forms.CharField):
    def clean(self, value: Any) -> list[Cell]:
        cells = []
        for word in super().clean(value).replace(",", " ").split():
            try:
                cells.append(Cell.parse(word))
            except InvalidInput:
                message = gettext("“%(word)s” is not a cell. Write a letter and a number, like b3.")
                raise forms.ValidationError(message, params={"word": word}) from None
        return cells


def _clues_field(label: Any) -> CellsField:
    help_text = _("Cells with spaces between them, like b3 e1.")
    return CellsField(label=label, required=False, max_length=300, help_text=help_text)


def soundness(found: list[Solution] | None) -> str:
    """How many solutions there are, in words."""
    if found is None:
        return gettext("The solver gave up before it could count the solutions. Add clues.")
    if not found:
        return gettext("It has no solution. Remove a clue, move an island or change the mode.")
    if len(found) > MOST_COUNTED:
        return gettext("It has several solutions: more than %(count)s. Add clues.") % {
            "count": MOST_COUNTED
        }
    return ngettext(
        "It has exactly %(count)s solution.",
        "It has several solutions: %(count)s. Add a clue that only one of them meets.",
        len(found),
    ) % {"count": len(found)}


class ChallengeForm(forms.ModelForm):  # type: ignore[type-arg]
    """Use `for_tileset`, which adds a field for each island."""

    tileset: TileSet
    navy = _clues_field(_("Navy clues (anchors)"))
    pirate = _clues_field(_("Pirate clues (skulls)"))

    class Meta:
        model = Challenge
        fields = ("mode", "title", "level", "status")

    @classmethod
    def for_tileset(cls, tileset: TileSet) -> type["ChallengeForm"]:
        fields = {
            ISLAND_PREFIX + tile.id: IslandField(tileset.tiles, tile)
            for tile in tileset.tiles.islands
        }
        return type(cls.__name__, (cls,), {"tileset": tileset, **fields})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.layout: Layout | None = None
        self.puzzle: Puzzle | None = None
        self.found: list[Solution] | None = None
        self.instance.tileset = self.tileset
        if self.instance.pk:
            self.initial.update(_island_values(self.instance.puzzle.islands))
            self.initial.update({side: " ".join(at) for side, at in self.instance.clues.items()})
        else:
            self.initial = {"mode": Mode.PEACE, "level": "starter", **_island_values(self._apart())}

    def _apart(self) -> Iterator[tiles.Laid]:
        """Islands that do not overlap, for an author to start from."""
        tileset = self.tileset.tiles
        taken: set[Cell] = set()
        for tile in tileset.islands:
            for laid in tileset.positions(tile):
                if taken.isdisjoint(cells := tileset.pieces(laid)):
                    taken.update(cells)
                    yield laid
                    break

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        islands = [name for name in self.fields if name.startswith(ISLAND_PREFIX)]
        if any(name not in data for name in ("mode", *Side, *islands)):
            return data
        clues = tuple(Clue(cell, side) for side in Side for cell in data[side])
        self.layout = Layout(self.tileset.tiles, tuple(data[name] for name in islands), clues)
        try:
            self.puzzle = Puzzle(self.tileset.tiles, Mode(data["mode"]), self.layout.islands, clues)
        except InvalidInput as error:
            message = gettext("This board cannot be laid: %(cause)s.")
            raise forms.ValidationError(message, params={"cause": error}) from None
        self.found = solutions_of(self.puzzle, MOST_COUNTED + 1)
        if data.get("status") == Challenge.Status.PUBLISHED and len(self.found or ()) != 1:
            message = gettext("This challenge cannot be published. %(cause)s")
            self.add_error("status", message % {"cause": soundness(self.found)})
        return data
