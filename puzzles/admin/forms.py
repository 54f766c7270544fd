"""The form with which an author saves a challenge."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crossfire_site.core.http import Refusal
from crossfire_site.studio.forms import GuardedForm, plain_text
from crossfire_site.studio.importing import ImportForm

from ..editor.challenge import adopted, read_sketch, write_sketch
from ..engine import tiles
from ..engine.sketch import Sketch
from ..forms import LEVELS
from ..models import Challenge, Collection, TileSet
from ..presenters.editor import MAX_COUNTED, soundness
from ..selectors.dailies import daily_fault
from ..selectors.reasoning import fill, set_level, solutions_of


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class ExaminedBoard(NamedTuple):
    """What the solver makes of a board that is sent to be saved."""

    tileset: tiles.TileSet
    filled: Challenge  # unsaved, with the board's content and level
    soundness: str = ""
    fault: str = ""


def examine_board(tileset: tiles.TileSet, data: QueryDict) -> ExaminedBoard:
    filled = Challenge()
    try:
        sketch = read_sketch(tileset, data.get("board", ""))
        if "backwards" in data and sketch.ships:
            sketch = adopted(sketch)
    except Refusal as refusal:
        return ExaminedBoard(tileset, filled, fault=refusal.message)
    if not sketch.challenge:
        return ExaminedBoard(tileset, filled, fault=gettext("Lay every island before you save."))
    fill(filled, sketch.challenge)
    set_level(filled, data.get("level", ""))
    if filled.solution:
        return ExaminedBoard(tileset, filled)
    found = solutions_of(filled.puzzle, MAX_COUNTED + 1)
    return ExaminedBoard(tileset, filled, soundness(filled.puzzle, found))


class ChallengeForm(GuardedForm):
    """The admin makes a subclass with the tile set that is being written for."""

    tileset: TileSet
    examined: ExaminedBoard

    board = forms.CharField(label=_("Board"), widget=forms.HiddenInput)
    level = forms.ChoiceField(
        label=_("Level shown"), choices=[("", _("As graded")), *LEVELS], required=False
    )
    collections = forms.ModelMultipleChoiceField(
        Collection.objects.all(),
        label=_("Collections"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Challenge
        fields = ("title", "status", "publish_on", "daily_on")
        widgets = {"status": forms.RadioSelect, "publish_on": DayInput, "daily_on": DayInput}
        help_texts = {
            "publish_on": _("Leave it empty to publish at once."),
            "daily_on": _("It will be that day’s daily challenge, if it is public by then."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        row.tileset = self.tileset
        self.was_daily_on = row.daily_on
        if "title" in self.fields:
            self.fields["title"].validators.append(plain_text)
        if row.pk:
            self.initial["board"] = write_sketch(Sketch.of(row.puzzle))
            self.initial["level"] = row.level if row.graded else ""
            self.initial["collections"] = self.related_state(row)

    def related_state(self, row: Challenge) -> list[int]:
        return sorted(row.entries.values_list("collection", flat=True))

    def clean_board(self) -> str:
        self.tileset = TileSet.objects.select_for_update(no_key=True).get(pk=self.tileset.pk)
        if self.tileset.tiles != self.examined.tileset:
            text = gettext("Someone has just changed the tile set. Look at the board again.")
            raise forms.ValidationError(text)
        if self.examined.fault:
            raise forms.ValidationError(self.examined.fault)
        self.puzzle = self.examined.filled.puzzle
        return write_sketch(Sketch.of(self.puzzle))

    def clean_daily_on(self) -> Any:
        day = self.cleaned_data["daily_on"]
        if day and day != self.was_daily_on and (fault := daily_fault(self.instance, day)):
            raise forms.ValidationError(fault)
        return day

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "_publish" in self.data:
            data["status"] = Challenge.Status.PUBLISHED
        is_published = data.get("status") == Challenge.Status.PUBLISHED
        if "board" in data and is_published and not self.examined.filled.solution:
            message = gettext("This challenge cannot be published. %(cause)s")
            self.add_error("board", message % {"cause": self.examined.soundness})
        if (start := data.get("publish_on")) and (day := data.get("daily_on")) and day < start:
            self.add_error("daily_on", gettext("It is not public until after that day."))
        return data


class ChallengeImportForm(ImportForm):
    publish = forms.BooleanField(
        label=_("Publish those that give no status, if they have one solution"), required=False
    )
    replace = forms.BooleanField(
        label=_("Replace a challenge that has the same number"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].help_text = _("JSON or JSON Lines, with challenges and tile sets.")
