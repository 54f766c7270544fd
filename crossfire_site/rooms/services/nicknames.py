"""What people may be called in a room."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from crossfire_site.accounts.names import look_alike, trimmed, validate_name
from crossfire_site.core.http import Refusal

from ..models import Place, Room

MAX_LENGTH = 32
BRAILLE_BLANK = "\u2800"


def read_nickname(text: str, most: int = MAX_LENGTH) -> str:
    """As a member's name, but punctuation and emoji will do as well as letters."""
    words = trimmed(text).replace(BRAILLE_BLANK, " ").split()
    name = unicodedata.normalize("NFC", " ".join(words))
    if not name:
        raise Refusal(_("Type a nickname first."), code="no_name")
    if len(name) > most:
        message = _("A name has at most %(most)s characters.") % {"most": most}
        raise Refusal(message, code="long_name")
    plain = "".join("0" if unicodedata.category(sign)[0] in "PS" else sign for sign in name)
    try:
        validate_name(plain)
    except ValidationError as error:
        raise Refusal(error.messages[0], code="bad_name") from None
    return name


def check_name_free(room: Room, name: str, but: Place | None = None) -> None:
    others = room.places.exclude(name_key=None).exclude(pk=but.pk if but else 0)
    names = others.values_list("name", flat=True)
    if taken := next((other for other in names if look_alike(name, other)), None):
        message = _(
            "Someone here is called “%(name)s” already. Choose another nickname. "
            "If that is you, type your own code in place of the room’s."
        )
        raise Refusal(message % {"name": taken}, 409, "name_taken")


def check_name_not_removed(room: Room, name: str) -> None:
    """Someone may have been removed for it. Only the organiser can give it out again."""
    removed = room.places.filter(status=Place.Status.REMOVED).values_list("name", flat=True)
    if any(look_alike(name, other) for other in removed):
        message = _("That nickname cannot be used in this room. Choose another.")
        raise Refusal(message, 409, "name_taken")
