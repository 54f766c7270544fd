from pathlib import PurePath
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.common.digests import digest
from crossfire_site.common.imports import (
    Change,
    Effect,
    Rejected,
    Report,
    all_or_nothing,
    is_plain_text,
)

from ..builtin import standard_deck
from ..deck_file import DeckFile
from ..engine.cards import Rules
from ..engine.notation import write_cards, write_rules
from ..models import Deck

LONGEST_NAME = 50


@transaction.atomic
def load_builtin_deck() -> None:
    """Add or update the standard deck, unless it has been edited."""
    stored = Deck.objects.filter(name=Deck.STANDARD).first()
    if stored is None or stored.shipped == digest([stored.rules, stored.cards]):
        rules, cards = write_rules(Rules()), write_cards(standard_deck())
        fields = {"rules": rules, "cards": cards, "shipped": digest([rules, cards])}
        Deck.objects.update_or_create(name=Deck.STANDARD, defaults=fields)
    Deck.objects.filter(name=Deck.STANDARD).update(is_published=True)


def import_deck(
    *, found: DeckFile, name: str, file: str, publish: bool, is_rehearsal: bool
) -> Report:
    """Add a deck, or replace the one of that name. With no name given, it takes the file's."""
    content = {"rules": write_rules(found.rules), "cards": write_cards(found.cards)}
    with all_or_nothing(is_rehearsal):
        decks = list(Deck.objects.select_for_update())
        alike = [deck for deck in decks if [deck.rules, deck.cards] == [*content.values()]]
        name = name.strip() or (alike[0].name if alike else _name_for(file, digest(content)))
        if len(name) > LONGEST_NAME or not is_plain_text(name):
            raise Rejected(_("A deck’s name is one line of at most 50 characters."))
        deck = next((one for one in decks if one.name.lower() == name.lower()), Deck(name=name))
        is_same = deck in alike and (deck.is_published or not publish)
        effect = Effect.SAME if is_same else Effect.CHANGED if deck.pk else Effect.ADDED
        notice = _("The deck is called “%(name)s”.") % {"name": deck.name}
        stamp, detail = (
            digest([deck.rules, deck.cards]),
            _replaced(deck, content) if deck.pk else "",
        )
        deck.rules, deck.cards = content["rules"], content["cards"]
        deck.is_published |= publish
        deck.save()
    return Report([Change(effect, deck, detail, stamp)], [notice])


def _replaced(deck: Deck, content: dict[str, Any]) -> str:
    lost = [card["name"] for card in deck.cards if card not in content["cards"]]
    lost += [_("its house rules")] * (deck.rules != content["rules"])
    return _("It replaces %(things)s.") % {"things": ", ".join(lost)} if lost else ""


def _name_for(file: str, key: str) -> str:
    """Only a name that is given outright replaces the standard deck."""
    stem = PurePath(file).stem.strip()[:LONGEST_NAME]
    is_fit = stem.lower() not in ("", "-", Deck.STANDARD) and is_plain_text(stem)
    return stem if is_fit else f"deck-{key[:6]}"
