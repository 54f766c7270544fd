from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from crossfire_site.studio.forms import plain_text
from puzzles.editor.tileset import DrawingForm, drawn_tileset, read_cutting
from puzzles.engine.tiles import SIZES
from puzzles.forms import LEVELS, MODES, BookletForm

from .limits import MAX_WANTED


class SetForm(DrawingForm):
    name = forms.CharField(label=_("Name"), max_length=50, validators=[plain_text])
    range = forms.IntegerField(label=_("Range of a shot"), min_value=1, max_value=SIZES[-1])

    def clean(self) -> dict[str, Any]:
        """Sets `cutting` and `tiles`."""
        data = self.cleaned_data
        if not self.errors:
            self.cutting = read_cutting(data)
            self.tiles = drawn_tileset(self.cutting, data["name"], data["range"])
        return data


class TitleForm(forms.Form):
    title = forms.CharField(
        label=_("Title (optional)"), max_length=80, required=False, validators=[plain_text]
    )


class SearchForm(forms.Form):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_WANTED, initial=10)
    level = forms.ChoiceField(
        label=_("Level"), choices=[("", _("All levels")), *LEVELS], required=False
    )
    mode = forms.ChoiceField(
        label=_("Mode"), choices=[("", _("All modes")), *MODES], required=False
    )


class PaperForm(forms.Form):
    paper = BookletForm.base_fields["paper"]
