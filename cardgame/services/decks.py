from django.db import transaction

from crossfire_site.common.digests import digest

from ..builtin import standard_deck
from ..engine.cards import Rules
from ..engine.notation import write_cards, write_rules
from ..models import Deck


@transaction.atomic
def load_builtin_deck() -> None:
    """Add or update the standard deck, unless it has been edited."""
    stored = Deck.objects.filter(name=Deck.STANDARD).first()
    if stored is None or stored.shipped == digest([stored.rules, stored.cards]):
        rules, cards = write_rules(Rules()), write_cards(standard_deck())
        fields = {"rules": rules, "cards": cards, "shipped": digest([rules, cards])}
        Deck.objects.update_or_create(name=Deck.STANDARD, defaults=fields)
