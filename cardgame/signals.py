from django.dispatch import Signal

match_ended = Signal()
"""Sent with `match`, once, after its ending is committed, by whichever process ended it."""

match_changed = Signal()
"""Sent with `match`, for an event's matches only, after a step or a player's first coming."""
