from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from . import words
from .models import Deck

PEOPLE = ("friend", "anyone")
FAIR = "fair"
LESSON = "lesson"
SHARED = "shared"


class NewMatchForm(forms.Form):
    opponent = forms.ChoiceField(
        choices=[(name, name) for name in (*PEOPLE, *words.BOTS, FAIR, LESSON, SHARED)],
        required=False,
        error_messages={
            "invalid_choice": format_lazy(
                _("The opponent must be friend, anyone, shared, lesson, fair or a bot: {levels}."),
                levels=", ".join(words.BOTS),
            )
        },
    )
    time = forms.ChoiceField(
        label=_("Time"), choices=words.TIME_CONTROLS, initial="10+20", required=False
    )
    deck = forms.CharField(required=False, max_length=50)
    rated = forms.BooleanField(label=_("Rated"), required=False)
    tie_break = forms.TypedChoiceField(
        choices=[("on", "on"), ("off", "off")],
        coerce=lambda value: value == "on",
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("“tie_break” must be on or off.")},
    )

    def clean_deck(self) -> str:
        return "" if (name := self.cleaned_data["deck"]) == Deck.STANDARD else str(name)
