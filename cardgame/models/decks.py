"""Decks, and the balance lab's runs on them."""

import json
from functools import cached_property, lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from ..engine import notation
from ..engine.cards import Card, Rules


@lru_cache(maxsize=64)
def _read_equipment(text: str) -> tuple[Rules, tuple[Card, ...]]:
    rules, cards = json.loads(text)
    return notation.read_rules(rules), notation.read_cards(cards)


class Equipped(models.Model):
    rules = models.JSONField()
    cards = models.JSONField()

    class Meta:
        abstract = True

    @cached_property
    def equipment(self) -> tuple[Rules, tuple[Card, ...]]:
        return _read_equipment(json.dumps([self.rules, self.cards]))


class Deck(Equipped):
    STANDARD = "standard"

    name = models.CharField(_("name"), max_length=50, unique=True)
    is_published = models.BooleanField(_("published"), default=False)
    shipped = models.CharField(max_length=64, blank=True, editable=False)
    """For a built-in one, the digest that it had when loaded. It differs once it is edited."""

    class Meta:
        verbose_name = _("deck")
        verbose_name_plural = _("decks")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class LabRun(Equipped):
    """A run of the balance lab, on the deck as it was when the run began."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="lab_runs")
    level = models.CharField(max_length=16)
    games = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    tally = models.JSONField(default=dict)
    is_running = models.BooleanField(default=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"lab run {self.pk}"
