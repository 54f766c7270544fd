"""Making challenges: one at a time, and in series."""
