from string import ascii_lowercase
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crossfire_site.core.imports import Rejected
from crossfire_site.studio.forms import GuardedForm, plain_text
from crossfire_site.studio.importing import ImportForm

from .. import words
from ..deck_file import MAX_PIECES, DeckFile, deck_faults, read_deck
from ..engine import notation
from ..engine.cards import Rules
from ..models import Deck
from ..services.lab import LEVELS
from .editor import Editor, form_value


def _rule(name: str, least: int, most: int) -> forms.IntegerField:
    usual = getattr(Rules(), name)
    return forms.IntegerField(
        label=words.RULES[name], min_value=least, max_value=most, initial=usual
    )


class ContentForm(forms.Form):
    cards = forms.CharField(label=_("Cards"), widget=forms.HiddenInput)
    columns = _rule("columns", 1, 9)
    rows = _rule("rows", 1, 6)
    exits = forms.MultipleChoiceField(
        label=words.RULES["exits"],
        choices=[(letter, letter) for letter in ascii_lowercase[:9]],
        widget=forms.CheckboxSelectMultiple,
        initial=list(Rules().exits),
    )
    opening_hand = _rule("opening_hand", 0, 8)
    hand_limit = _rule("hand_limit", 1, 8)
    markers = _rule("markers", 0, MAX_PIECES)
    blanks = _rule("blanks", 0, MAX_PIECES)
    stall_turns = _rule("stall_turns", 1, 30)
    tie_break = forms.BooleanField(
        label=words.RULES["tie_break"],
        required=False,
        help_text=_("If the columns won are level, the greater total strength wins."),
    )


class ExaminedDeck(ContentForm):
    """Judges the cards and rules, which is too slow to do under the lock."""

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["opening_hand"] > data["hand_limit"]:
            self.add_error("opening_hand", gettext("It cannot be more than the hand limit."))
        if (last := max(data["exits"])) not in ascii_lowercase[: data["columns"]]:
            self.add_error(
                "exits", gettext("The grid has no column %(letter)s.") % {"letter": last}
            )
        if self.errors:
            return data
        editor = Editor.read(self.data)  # type: ignore[arg-type]
        self.deck = DeckFile(notation.read_rules(data), tuple(editor.cards))
        if faults := ([editor.fault] if editor.fault else _faults_of(self.deck)):
            self.add_error("cards", forms.ValidationError(faults))
        return data


def _faults_of(deck: DeckFile) -> list[str]:
    if faults := deck_faults(deck.rules, deck.cards):
        return faults
    try:  # whatever is saved can be exported, and imported again
        read_deck(deck.canonical.encode(errors="replace"))
    except Rejected as rejected:
        return rejected.faults
    return []


class DeckForm(GuardedForm, ContentForm):
    examined: ExaminedDeck

    class Meta:
        model = Deck
        fields = ("name", "is_published")
        help_texts = {"is_published": _("Players can choose it for an unrated match.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial.update(fields_of(self.instance))
        if self.instance.name == Deck.STANDARD:
            self.fields["name"].disabled = self.fields["is_published"].disabled = True
            self.fields["is_published"].help_text = _(
                "Saving changes every new match, rated ones too. To try an idea, copy the deck."
            )

    def clean_name(self) -> str:
        plain_text(name := self.cleaned_data["name"])
        others = Deck.objects.exclude(pk=self.instance.pk).values_list("name", flat=True)
        # SQLite would ignore the case of ASCII letters alone.
        if name != self.instance.name and name.casefold() in map(str.casefold, others):
            raise forms.ValidationError(gettext("Another deck has that name."))
        return str(name)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for name, faults in self.examined.errors.items():
            if name not in self.errors:
                self.add_error(name, forms.ValidationError(faults.as_data()))
        if self.errors:
            return data
        deck = self.examined.deck
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["cards"] = form_value(list(deck.cards))
        self.instance.rules = notation.write_rules(deck.rules)
        self.instance.cards = notation.write_cards(deck.cards)
        return data


def fields_of(deck: Deck) -> dict[str, Any]:
    return {"cards": form_value(list(deck.equipment[1])), **deck.rules}


class DeckImportForm(ImportForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=50,
        required=False,
        help_text=_("The file’s name, if left empty. A deck of the same name is replaced."),
    )
    publish = forms.BooleanField(label=_("Publish it"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].help_text = _("CSV, with a card to a row. Export a deck to see one.")


class LabRunForm(forms.Form):
    level = forms.ChoiceField(label=_("Bot"), choices=[(one, words.BOTS[one][0]) for one in LEVELS])
    games = forms.IntegerField(label=_("Games"), min_value=10, max_value=10_000, initial=500)
