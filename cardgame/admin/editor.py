"""The deck editor. Its state lives in the form: every card as JSON, and one of them as fields."""

import json
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .. import words
from ..deck_file import LONGEST_NAME, PLAIN_CARD, read_row
from ..engine import notation
from ..engine.cards import MAX_CARDS, Card
from ..engine.errors import InvalidInput
from ..presenters.cards import Face, faces

COMPASS = {"FL": "↖", "F": "↑", "FR": "↗", "L": "←", "R": "→", "BL": "↙", "B": "↓", "BR": "↘"}


def _digits(label: Any, most: int) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[(n, n) for n in range(most + 1)])


class CardForm(forms.Form):
    """It only draws the fields: the reader of deck files judges them."""

    prefix = "card"
    use_required_attribute = False

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    colour = forms.CharField(
        label=_("Colour"), max_length=LONGEST_NAME, widget=forms.TextInput({"list": "colours"})
    )
    firepower = _digits(_("Firepower"), 9)
    cost = _digits(_("Cost"), 4)
    energy = _digits(_("Energy"), 9)
    power = forms.ChoiceField(
        label=_("Power"), choices=[(power.value, said.name) for power, said in words.POWERS.items()]
    )


def form_value(cards: list[Card]) -> str:
    return json.dumps(notation.write_cards(cards), separators=(",", ":"))


@dataclass
class Editor:
    cards: list[Card]
    chosen: str = ""
    fault: str = ""
    typed: dict[str, Any] | None = None  # the chosen card's fields, while they have a fault

    @classmethod
    def read(cls, data: QueryDict) -> "Editor":
        """The chosen card takes what its fields now say, if they are right."""
        try:
            cards = list(notation.read_cards(json.loads(data.get("cards", ""))))
        except InvalidInput as error:
            return cls([], fault=error.worded(gettext))
        except (ValueError, RecursionError):
            return cls([], fault=gettext("The cards cannot be read. Open the deck again."))
        editor = cls(cards, data.get("chosen", ""))
        if editor.chosen and (old := editor.card):
            cells = {name: data.get(f"card-{name}", "").strip() for name in CardForm.base_fields}
            lit = " ".join(data.getlist("card-lights")).split()
            lit.sort(key=lambda light: (*old.lights, light).index(light))
            card, faults = read_row(cells | {"id": old.id, "lights": " ".join(lit)})
            editor.cards[cards.index(old)] = card or old
            editor.typed = None if card else cells | {"lights": lit}
            labels = {name: field.label for name, field in CardForm.base_fields.items()}
            editor.fault = "; ".join(
                f"{labels.get(name, name)}: {text}" for name, text in faults.items()
            )
        return editor

    @property
    def card(self) -> Card | None:
        return next((card for card in self.cards if card.id == self.chosen), None)

    def act(self, action: str, value: str) -> None:
        if action == "choose":
            self.chosen = value
        elif action == "add" and len(self.cards) < MAX_CARDS:
            taken = {card.id for card in self.cards}
            fresh = next(f"S{n:02}" for n in count(1) if f"S{n:02}" not in taken)
            self.cards.append(replace(self.card or PLAIN_CARD, id=fresh))
            self.chosen = fresh
        elif action == "remove" and (card := self.card):
            self.cards.remove(card)
            after = [other.id for other in self.cards if other.id > card.id]
            self.chosen = min(after, default="")
        self.fault, self.typed = "", None

    def context(self) -> dict[str, Any]:
        self.cards.sort(key=lambda card: card.id)
        if not self.card and self.cards:
            self.chosen = self.cards[0].id
        colours = list(dict.fromkeys(card.colour for card in self.cards))
        drawn = faces(card for card in self.cards if card.colour in colours[:8])
        shown = {card.id: drawn.get(card.id) or Face(card, 0) for card in self.cards}
        card = self.card
        fields = card and (self.typed or notation.write_cards([card])[0])
        return {
            "editor": self,
            "state": form_value(self.cards),
            "faces": shown.values(),
            "chosen": card and shown[card.id],
            "card_form": fields and CardForm(initial=fields),
            "lit": fields["lights"] if fields else (),
            "looks": words.COLOURS,
            "compass": COMPASS,
            "colours": dict.fromkeys([*words.COLOURS, *colours]),
            "is_full": len(self.cards) >= MAX_CARDS,
        }
