"""What people may call themselves in a room."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from crossfire_site.accounts.names import trimmed, validate_name
from crossfire_site.core.http import Refusal

MAX_LENGTH = 32
BRAILLE_BLANK = "\u2800"


def read_nickname(text: str) -> str:
    """As a member's name, but punctuation and emoji will do as well as letters."""
    words = trimmed(text).replace(BRAILLE_BLANK, " ").split()
    name = unicodedata.normalize("NFC", " ".join(words))
    if not name:
        raise Refusal(_("Type a nickname first."), code="no_name")
    if len(name) > MAX_LENGTH:
        message = _("A nickname has at most %(most)s characters.") % {"most": MAX_LENGTH}
        raise Refusal(message, code="long_name")
    plain = "".join("0" if unicodedata.category(sign)[0] in "PS" else sign for sign in name)
    try:
        validate_name(plain)
    except ValidationError as error:
        raise Refusal(error.messages[0], code="bad_name") from None
    return name
