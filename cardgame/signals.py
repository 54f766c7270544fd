from django.dispatch import Signal

match_ended = Signal()
"""Sent with `match`, once, after its ending is committed, by whichever process ended it."""
