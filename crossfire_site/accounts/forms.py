from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.utils.translation import gettext_lazy as _

from crossfire_site.hosting.mail import can_send

from .models import User

EMAIL_HELP = _(
    "We mail you a link to confirm it. It is then used only to reset your password, "
    "and for mail that you ask for."
)


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    email = forms.EmailField(
        label=_("Email (optional)"), help_text=EMAIL_HELP, required=False, max_length=254
    )
    field_order = ["username", "email"]

    class Meta(UserCreationForm.Meta):  # type: ignore[name-defined,misc]
        model = User
        fields = ("username",)
        help_texts = {
            "username": _(
                "Other players see this. Letters of any script, digits, spaces and ' @ . + - _"
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        if not can_send():
            del self.fields["email"]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _(
            "Please enter a correct username and password. Letter case counts in the password."
        ),
    }


class SignInAgainForm(SignInForm):
    prefix = "again"  # it shares a request with the fields of the form that is held


class PasswordForm(forms.ModelForm):  # type: ignore[type-arg]
    """Asks a member to show that it is they."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ()

    def clean_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordForm):
    email = forms.EmailField(
        label=_("Email address"), help_text=EMAIL_HELP, required=False, max_length=254
    )
    field_order = ["email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not can_send():  # so all that it can do is remove the stored one
            del self.fields["email"]
