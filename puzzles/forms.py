"""What a player's requests carry."""

import re
from collections.abc import Container, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crossfire_site.core.http import Refusal

from . import builtin, words
from .engine.cells import Cell
from .engine.errors import InvalidInput
from .engine.marks import Content, Heading
from .engine.pencil import Note
from .engine.tiles import SIZES as BOARD_SIZES
from .engine.tiles import TURNS, Laid
from .kinds import FIRST_STEPS
from .lessons import LESSONS
from .presenters.hints import Look
from .selectors.challenges import by_level, has_other_sizes, listed
from .stopwatch import Sign
from .techniques import BY_NUMBER

MAX_PRINTED = 200
OTHER_SIZES = "other"
MAX_CELLS = BOARD_SIZES[-1] ** 2

NOTES: dict[str, Note] = {
    note.value: note for note in (Content.NAVY, Content.PIRATE, Content.NO_SHIP, *Heading)
}
OUTLINE, ERASER = "outline", "eraser"
PENCILS = *NOTES, OUTLINE, ERASER

SIZES = [(size, f"{size} × {size}") for size in builtin.SIZES]
MODES = [(mode.value, name) for mode, name in words.MODES.items()]
LEVELS = [(level.value, name) for level, name in words.LEVELS.items()]
ANY = [("", gettext_lazy("Any"))]


def read_tile(data: QueryDict) -> str:
    return data.get("tile", "").strip()


def read_turn(data: QueryDict) -> int:
    text = data.get("turn", "").strip()
    if text not in map(str, TURNS):
        raise Refusal(_("The turn must be 0, 1, 2 or 3."))
    return int(text)


def _read_cell(name: str | None) -> Cell:
    try:
        return Cell.parse(name)
    except InvalidInput:
        raise Refusal(_("Name the cell by its letter and number, like b3.")) from None


def read_laid(data: QueryDict) -> Laid:
    return Laid(read_tile(data), _read_cell(data.get("at")), read_turn(data))


def read_cells(data: QueryDict) -> list[Cell]:
    """One or more, with spaces or commas between them."""
    names = " ".join(data.getlist("at")).replace(",", " ").split()
    if len(names) > MAX_CELLS:
        raise Refusal(_("Name at most %(most)s cells.") % {"most": MAX_CELLS})
    return [_read_cell(name) for name in names or [""]]


def read_note(data: QueryDict) -> Note:
    name = data.get("mark", "").strip().lower()
    if name not in NOTES:
        raise Refusal(_("The mark must be one of %(choices)s.") % {"choices": ", ".join(NOTES)})
    return NOTES[name]


def read_pencil(data: QueryDict) -> str:
    """The pencil in hand, which a page with no JavaScript keeps in its address."""
    name = data.get("pencil", "")
    return name if name in PENCILS else ""


def read_sign(data: QueryDict) -> Sign:
    signs = Sign.SHOWN, Sign.STILL, Sign.HIDDEN
    if data.get("sign") not in signs:
        raise Refusal(_("The sign must be one of %(choices)s.") % {"choices": ", ".join(signs)})
    return Sign(str(data["sign"]))


def read_count(data: QueryDict, name: str) -> int:
    """A number from an address, or 0 if it is not one."""
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def read_look(data: QueryDict) -> Look:
    return Look(read_count(data, "way"), read_count(data, "detail"))


def read_filters(data: QueryDict) -> dict[str, str]:
    """The size, and the mode and level if the address names known ones."""
    return {"size": "5"} | given_filters(data)


def given_filters(data: QueryDict) -> dict[str, str]:
    known: dict[str, Container[object]] = {
        "size": {*builtin.SIZES, OTHER_SIZES},
        "mode": dict(MODES).keys(),
        "level": dict(LEVELS).keys(),
    }
    return {key: str(data[key]) for key in known if data.get(key) in known[key]}


def read_numbers(text: str, most: int) -> list[int]:
    """Numbers and ranges, in the order given, each once."""
    numbers: dict[int, None] = {}
    for word in re.sub(r" ?[-–] ?", "-", " ".join(text.split())).replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if not match:
            message = _("“%(word)s” is neither a number nor a range like 1-10.")
            raise forms.ValidationError(message, params={"word": word})
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        numbers |= dict.fromkeys(range(first, last + 1)[: most + 1])
        if len(numbers) > most:
            raise forms.ValidationError(_("Give at most %(most)s numbers."), params={"most": most})
    return list(numbers)


def write_numbers(numbers: Iterable[int]) -> str:
    """As `read_numbers` takes them: 1-10, 25."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


class FreshForm(forms.Form):
    size = forms.ChoiceField(label=gettext_lazy("Size"), choices=SIZES)
    mode = forms.ChoiceField(label=gettext_lazy("Mode"), choices=MODES)
    level = forms.ChoiceField(label=gettext_lazy("Level"), choices=LEVELS)


def _printed_sizes() -> list[tuple[str, str]]:
    sizes = [("", _("Any")), *SIZES]
    if has_other_sizes():
        return [*sizes, (OTHER_SIZES, _("Other tile sets"))]
    return sizes


def _not_of_size(numbers: set[int], size: str) -> set[int]:
    rows = by_level(size).filter(number__in=numbers)
    return numbers.difference(rows.values_list("number", flat=True))


class BookletForm(forms.Form):
    size = forms.ChoiceField(
        label=gettext_lazy("Size"),
        help_text=gettext_lazy("With no numbers, “Any” and 5 × 5 print the campaign: 1 to 80."),
        choices=_printed_sizes,
        required=False,
    )
    mode = forms.ChoiceField(label=gettext_lazy("Mode"), choices=[*ANY, *MODES], required=False)
    level = forms.ChoiceField(label=gettext_lazy("Level"), choices=[*ANY, *LEVELS], required=False)
    numbers = forms.CharField(
        label=gettext_lazy("Only these numbers"),
        help_text=gettext_lazy("For example 1-10, 25, 101. To mix sizes, choose “Any” above."),
        required=False,
        max_length=1000,
    )
    paper = forms.ChoiceField(
        label=gettext_lazy("Paper"),
        choices=[("a4", "A4"), ("letter", gettext_lazy("US Letter"))],
        required=False,
    )

    def clean_numbers(self) -> set[int]:
        numbers = set(read_numbers(self.cleaned_data["numbers"], MAX_PRINTED))
        known = listed().filter(number__in=numbers).values_list("number", flat=True)
        missing = numbers.difference(known)
        if not missing:
            return numbers
        if min(missing) in {*LESSONS, *FIRST_STEPS, *BY_NUMBER}:
            raise forms.ValidationError(_("The lesson’s boards cannot be printed."))
        named = write_numbers(missing)
        raise forms.ValidationError(_("There is no challenge %(number)s.") % {"number": named})

    def clean(self) -> dict[str, Any]:
        """Sets `chosen`, the numbers to print. None that was asked for is left out unsaid."""
        data = self.cleaned_data
        if self.errors:
            return data
        if data["size"] and (misfits := _not_of_size(data["numbers"], data["size"])):
            message = _(
                "Not of the chosen size: %(numbers)s. "
                "Take those out, or choose “Any” to print them all."
            )
            self.add_error("numbers", message % {"numbers": write_numbers(misfits)})
            return data
        if data["numbers"]:
            rows = listed().filter(number__in=data["numbers"])
        elif data["size"] in ("", "5"):
            rows = listed().filter(number__in=builtin.CAMPAIGN_NUMBERS)
        else:
            rows = by_level(data["size"])
        rows = rows.filter(**{key: data[key] for key in ("mode", "level") if data[key]})
        self.chosen: list[Any] = list(rows.values_list("number", flat=True))
        if not self.chosen:
            self.add_error(None, _("No challenge matches that choice."))
        if left_out := data["numbers"].difference(self.chosen):
            message = _(
                "Not of the chosen mode and level: %(numbers)s. "
                "Take those out, or choose “Any” to print them all."
            )
            self.add_error("numbers", message % {"numbers": write_numbers(left_out)})
        return data
