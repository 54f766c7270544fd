from django.dispatch import Signal

match_ended = Signal()
"""Sent with `match`, once, after its ending is committed, by whichever process ended it."""

names_asked = Signal()
"""Sent with an event's `match` and a watching `player`. The event says whether they are in it."""

match_changed = Signal()
"""Sent with `match`, for an event's matches only, after a step or a player's first coming."""
