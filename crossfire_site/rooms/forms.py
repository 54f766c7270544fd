"""A room's terms. Every field has a default, so a program need send only the kind."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django import forms
from django.utils.timezone import localdate
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cardgame.models import Deck
from cardgame.selectors.matches import published_decks
from cardgame.words import TIME_CONTROLS
from crossfire_site.accounts.models import Player
from crossfire_site.core.dates import possible_dates
from crossfire_site.core.http import Refusal
from crossfire_site.core.zones import zone_named
from crossfire_site.workshop import selectors as boxes
from crossfire_site.workshop.models import OwnChallenge
from puzzles.forms import LEVELS, MODES, SIZES, read_numbers, write_numbers
from puzzles.playable import Playable
from puzzles.selectors import challenges as challenges_selectors

from .models import MAX_EXERCISES, TOURNAMENTS, Kind, Room
from .services.opening import Plan

MAX_FRESH = 12
MAX_ROUNDS = 20
MAX_MINUTES = 240
MAX_NOTICE = timedelta(days=366)

TOURNAMENT = "tournament"
"""A kind that can be asked for. Its start makes it a Swiss or a round robin."""
OFFERED_KINDS = {
    Kind.HOMEWORK: Kind.HOMEWORK.label,
    Kind.RACE: Kind.RACE.label,
    TOURNAMENT: _("Tournament"),
}

FRESH_FIELDS = "count", "size", "mode", "level"
NAMED_CHOICES = "numbers", "collection", "challenges"
CHOICE_FIELDS = *NAMED_CHOICES, *FRESH_FIELDS
TERMS: dict[str, tuple[str, ...]] = {
    Kind.HOMEWORK: ("hints", "last_day"),
    Kind.RACE: ("hints", "minutes"),
    Kind.SWISS: ("rounds", "deck", "time", "tie_break"),
    Kind.ROUND_ROBIN: ("deck", "time", "tie_break"),
    TOURNAMENT: ("rounds", "deck", "time", "tie_break"),
}
DEFAULTS = {
    "count": 5,
    "size": "5",
    "level": "starter",
    "rounds": 4,
    "deck": Deck.STANDARD,
    "time": "10+20",
    "tie_break": "on",
}


def read_kind(text: str) -> str:
    if text not in TERMS:
        message = gettext("The kind must be one of %(choices)s.")
        raise Refusal(message % {"choices": ", ".join(TERMS)}, code="bad_kind")
    return text


def values_of(room: Room) -> dict[str, Any]:
    """The fields that would open this room."""
    values: dict[str, Any] = {"title": room.title}
    if room.is_tournament:
        return values | {
            "rounds": room.rounds or DEFAULTS["rounds"],
            "deck": room.deck_name or Deck.STANDARD,
            "time": room.time_control,
            "tie_break": "on" if room.tie_break else "off",
        }
    hints = "on" if room.allows_hints else "off"
    terms = {"hints": hints, "minutes": room.minutes, "last_day": room.last_day}
    return values | dict(room.choice) | terms | {"timezone": room.time_zone}


def _decks() -> list[tuple[str, str]]:
    names = published_decks().values_list("name", flat=True)
    standard = gettext("The standard deck")
    return [(name, standard if name == Deck.STANDARD else name) for name in names]


def _collections() -> list[tuple[object, str]]:
    found = [
        (collection.pk, collection.title)
        for collection, _held in challenges_selectors.collections()
    ]
    return [("", gettext("No collection")), *found]


class DayField(forms.DateField):
    """Django's own would read 03/04/2027 one way or the other, by the browser's language."""

    def to_python(self, value: Any) -> date | None:
        days = possible_dates(value.strip()) if isinstance(value, str) else []
        if len(days) > 1:
            one, other, *_more = days
            message = gettext(
                "%(value)s is ambiguous: it could be %(one)s or %(other)s. "
                "Write the one that you mean"
            )
            raise forms.ValidationError(message % {"value": value, "one": one, "other": other})
        return super().to_python(days[0] if days else value)


class BoxChoice(NamedTuple):
    own: list[tuple[str, OwnChallenge, bool]]
    """The organiser's challenges, each after its set's name, and with whether it is ticked."""
    others: str
    is_used: bool


class RoomForm(forms.Form):
    title = forms.CharField(label=_("Name of the room (optional)"), max_length=60, required=False)

    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_FRESH)
    size = forms.ChoiceField(label=_("Size"), choices=SIZES)
    mode = forms.ChoiceField(
        label=_("Mode"), choices=[("", _("All modes")), *MODES], required=False
    )
    level = forms.ChoiceField(label=_("Level"), choices=LEVELS)
    numbers = forms.CharField(
        label=_("Or these numbers"),
        help_text=_(
            "For example 1-5, 12. They take the place of fresh ones. "
            "The lesson is 901-907, the first steps are 911-934, and the techniques start at 951."
        ),
        max_length=1000,
        required=False,
    )
    collection = forms.ChoiceField(label=_("Or a collection"), choices=_collections, required=False)
    challenges = forms.CharField(
        label=_("Links to challenges from anyone’s box"), max_length=10_000, required=False
    )

    hints = forms.ChoiceField(
        label=_("Hints"), choices=[("on", _("Allowed")), ("off", _("Not allowed"))]
    )
    timezone = forms.CharField(widget=forms.HiddenInput, required=False)
    last_day = DayField(
        label=_("Last day (optional)"),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
        required=False,
    )
    minutes = forms.IntegerField(
        label=_("Time limit in minutes (optional)"),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
    )

    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    deck = forms.ChoiceField(label=_("Deck"), choices=_decks)
    time = forms.ChoiceField(label=_("Time"), choices=TIME_CONTROLS, required=False)
    tie_break = forms.ChoiceField(
        label=_("If the columns won are level"),
        choices=[("on", _("The greater total strength wins")), ("off", _("It is a draw"))],
    )

    def __init__(
        self,
        kind: str,
        given: Mapping[str, Any] | None,
        before: Mapping[str, Any] | None = None,
        chooses_challenges: bool = True,
        organiser: Player | None = None,
    ) -> None:
        """What is not `given` is as it was `before`, or else has its default."""
        usual = DEFAULTS | {"hints": "on" if kind == Kind.HOMEWORK else "off"}
        self.kind = kind
        self.organiser = organiser
        self.before = usual | dict(before or {})
        data = None if given is None else self.before | self._filled(given)
        super().__init__(data, initial=self.before, label_suffix="")
        names = ["title", *TERMS[kind]]
        if "last_day" in names:
            names.append("timezone")
        if chooses_challenges and not self.is_tournament:
            names += CHOICE_FIELDS
        self.fields = {name: self.fields[name] for name in names}
        self.chosen: list[Playable] = []

    @property
    def is_tournament(self) -> bool:
        return self.kind in (TOURNAMENT, *TOURNAMENTS)

    @property
    def zone(self) -> ZoneInfo:
        """That in which the last day ends: the organiser's, or else the site's."""
        return zone_named(self["timezone"].value())

    def _filled(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A field that must have a value keeps its default if it is sent empty."""
        known = {name: given[name] for name in self.base_fields if name in given}
        if not known.keys().isdisjoint(CHOICE_FIELDS):  # a new choice replaces the old one whole
            known = {"numbers": "", "collection": "", "challenges": ""} | known
        needed = {name for name, field in self.base_fields.items() if field.required}
        return {name: value for name, value in known.items() if value or name not in needed}

    @property
    def fresh_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FRESH_FIELDS if name in self.fields]

    @property
    def chosen_fields(self) -> list[forms.BoundField]:
        has_collections = len(_collections()) > 1 or "collection" in self.errors
        return [self["numbers"], self["collection"]] if has_collections else [self["numbers"]]

    @cached_property
    def box_choice(self) -> BoxChoice:
        keys = boxes.keys_in(str(self["challenges"].value() or ""))
        names = {box_set.key: box_set.name for box_set, _count in boxes.box_sets_of(self.organiser)}
        rows = boxes.sound_challenges_of(self.organiser).defer("content", "solution")
        in_order = sorted(rows, key=lambda row: (row.key not in keys, row.set_key, row.number))
        own = [(names.get(row.set_key, ""), row, row.key in keys) for row in in_order]
        listed = {row.key for _name, row, _is_ticked in own}
        return BoxChoice(own, " ".join(key for key in keys if key not in listed), bool(keys))

    @property
    def term_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*TERMS[self.kind], "title")]

    def clean_timezone(self) -> str:
        return self.zone.key if self.cleaned_data["timezone"] else ""

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        today = localdate(timezone=self.zone)
        if day and day != self.before.get("last_day") and not today <= day <= today + MAX_NOTICE:
            raise forms.ValidationError(gettext("Choose a day from today to a year ahead."))
        return day

    def clean_numbers(self) -> str:
        numbers = read_numbers(self.cleaned_data["numbers"], MAX_EXERCISES)
        rows = challenges_selectors.published().filter(number__in=numbers)
        found = {one.number: one for one in rows}
        if missing := set(numbers).difference(found):
            message = gettext("There is no challenge %(number)s.")
            raise forms.ValidationError(message % {"number": write_numbers(missing)})
        self.chosen = [challenges_selectors.playable_challenge(found[number]) for number in numbers]
        return str(self.cleaned_data["numbers"])

    def clean_collection(self) -> str:
        chosen = str(self.cleaned_data["collection"])
        if not chosen:
            return chosen
        if self.chosen:
            raise forms.ValidationError(gettext("Give numbers or a collection, but not both."))
        held = {str(one.pk): held for one, held in challenges_selectors.collections()}[chosen]
        self.chosen = list(map(challenges_selectors.playable_challenge, held))
        if len(self.chosen) > MAX_EXERCISES:
            message = gettext("A room takes at most %(most)s challenges, and that has more.")
            raise forms.ValidationError(message % {"most": MAX_EXERCISES})
        return chosen

    def clean_challenges(self) -> str:
        """They follow any that are chosen by number or collection."""
        keys = boxes.keys_in(self.cleaned_data["challenges"])
        if len(self.chosen) + len(keys) > MAX_EXERCISES:
            message = gettext("A room takes at most %(most)s challenges, and that has more.")
            raise forms.ValidationError(message % {"most": MAX_EXERCISES})
        for key in keys:
            row = boxes.challenge_at(key, self.organiser)
            if not (row and row.is_sound):
                message = gettext("“%(link)s” leads to no challenge that has exactly one solution.")
                raise forms.ValidationError(message % {"link": str(row or key)[:80]})
            self.chosen.append(boxes.playable_own(row))
        return " ".join(keys)

    def refusal(self) -> Refusal:
        faults = (f"{name}: {errors[0]}" for name, errors in self.errors.items())
        return Refusal(" ".join(faults))

    def terms(self) -> dict[str, Any]:
        """As fields of the room."""
        data = self.cleaned_data
        terms = {name: data.get(name) for name in ("title", "last_day", "minutes", "rounds")}
        if not self.is_tournament:
            zone = data.get("timezone", "")
            return terms | {"allows_hints": data["hints"] == "on", "time_zone": zone}
        return terms | {
            "deck_name": "" if data["deck"] == Deck.STANDARD else data["deck"],
            "time_control": data["time"],
            "tie_break": data["tie_break"] == "on",
        }

    def plan(self) -> Plan:
        choice = {name: self.cleaned_data[name] for name in CHOICE_FIELDS if name in self.fields}
        picks_format = self.kind == TOURNAMENT
        kind = {"kind": Kind.SWISS if picks_format else self.kind, "picks_format": picks_format}
        return Plan(self.terms() | kind | {"choice": choice}, self.chosen)
