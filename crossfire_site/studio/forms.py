from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _

from crossfire_site.core.digests import digest
from crossfire_site.core.imports import is_plain_text

LOST = "_lost"


def plain_text(text: str) -> None:
    if not is_plain_text(text):
        raise forms.ValidationError(_("Use only characters that can be shown on one line."))


class GuardedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Will not save over a change that its author has not seen, until asked a second time."""

    examined: Any = None
    """What the admin worked out before it took the lock."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = self._state(self.instance) if self.instance.pk else ""
        self.initial["seen"] = self.stored
        for field in self.fields.values():  # Back would put typed text over another state's editor
            field.widget.attrs["autocomplete"] = "off"

    def related_state(self, row: Any) -> object:
        """What else the form writes, beside the row's own fields."""
        return None

    def _state(self, row: Model) -> str:
        values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
        plain = [value if isinstance(value, dict | list) else str(value) for value in values]
        return digest([plain, self.related_state(row)])

    @property
    def changed_data(self) -> list[str]:
        """For the history: only what is stored counts as changed."""
        return [name for name in super().changed_data if name != "seen"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        if LOST in self.data:
            self.add_error(
                None,
                _(
                    "Someone has deleted this or put it to use, so it can no longer change. Your "
                    "version is still below. Save again to add it as a new one."
                ),
            )
        if self.cleaned_data.get("seen", "") not in ("", self.stored) and self.instance.pk:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = self.stored
            self.add_error(
                None,
                _(
                    "Someone else changed this while you were editing, so nothing was saved. Your "
                    "version is still below. Open this page in another tab to see theirs, or save "
                    "again to replace it."
                ),
            )
        return self.cleaned_data
