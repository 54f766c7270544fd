from django.dispatch import Signal

pupil_removed = Signal()
"""With their `player`, whom `profiles` then removes with all that is theirs."""
