from pathlib import PurePath
from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from crossfire_site.core.digests import digest
from crossfire_site.core.imports import Change, Effect, Rejected, Report, is_plain_text

from ..builtin import STANDARD_RULES, standard_deck
from ..deck_file import DeckFile
from ..engine.notation import write_cards, write_rules
from ..models import Deck

LONGEST_NAME = 50


def load_builtin_deck() -> None:
    """Add or update the standard deck, unless it has been edited."""
    rules, cards = write_rules(STANDARD_RULES), write_cards(standard_deck())
    fields = {"rules": rules, "cards": cards, "shipped": digest([rules, cards])}
    with transaction.atomic():
        stored = Deck.objects.filter(name=Deck.STANDARD).first()
        if stored is None or stored.shipped == digest([stored.rules, stored.cards]):
            Deck.objects.update_or_create(name=Deck.STANDARD, defaults=fields)
        Deck.objects.filter(name=Deck.STANDARD).update(is_published=True)


def take_turn() -> None:
    """Until this transaction ends, other authors of decks wait here."""
    if connection.features.has_select_for_update:
        Deck.objects.select_for_update(no_key=True).order_by("pk").first()


def import_deck(
    *, found: DeckFile, name: str, file: str, publish: bool, is_rehearsal: bool, previewed: str = ""
) -> Report:
    """Add a deck, or replace the one of that name. With no name given, it takes the file's.

    With the stamp of a preview as `previewed`, it stores nothing unless its report has that stamp.
    """
    content = {"rules": write_rules(found.rules), "cards": write_cards(found.cards)}
    name = name.strip() or _name_of_file(file)
    if len(name) > LONGEST_NAME or not is_plain_text(name):
        raise Rejected(_("A deck’s name is one line of at most 50 characters."))
    if is_rehearsal:
        return _plan(name, content, publish)
    with transaction.atomic():
        take_turn()
        report = _plan(name, content, publish)
        if previewed in ("", report.stamp):
            report.changes[0].row.save()
    return report


def _plan(name: str, content: dict[str, Any], publish: bool) -> Report:
    """Its one change holds the deck as it would be, unsaved."""
    decks = list(Deck.objects.all())
    alike = [deck for deck in decks if [deck.rules, deck.cards] == [*content.values()]]
    # A file that gives no name may be a deck that is here already, but never publishes that one.
    same = [deck for deck in alike if deck.is_published or not publish]
    name = name or (same[0].name if same else f"deck-{digest(content)[:6]}")
    deck = next((one for one in decks if one.name.lower() == name.lower()), Deck(name=name))
    effect = Effect.SAME if deck in same else Effect.CHANGED if deck.pk else Effect.ADDED
    notices = [_("The deck is called “%(name)s”.") % {"name": deck.name}]
    if alike and deck not in alike:
        text = _("It has the same cards and rules as “%(name)s”, which stays as it is.")
        notices.append(text % {"name": alike[0].name})
    stamp = digest([deck.rules, deck.cards])
    detail = _replaced(deck, content) if deck.pk else ""
    deck.rules, deck.cards = content["rules"], content["cards"]
    deck.is_published |= publish
    return Report([Change(effect, deck, detail, stamp)], notices)


def _replaced(deck: Deck, content: dict[str, Any]) -> str:
    lost = [card["name"] for card in deck.cards if card not in content["cards"]]
    lost += [_("its house rules")] * (deck.rules != content["rules"])
    return _("It replaces %(things)s.") % {"things": ", ".join(lost)} if lost else ""


def _name_of_file(file: str) -> str:
    """Only a name that is given outright replaces the standard deck."""
    stem = PurePath(file).stem.strip()[:LONGEST_NAME]
    is_fit = stem.lower() not in ("", "-", Deck.STANDARD) and is_plain_text(stem)
    return stem if is_fit else ""
