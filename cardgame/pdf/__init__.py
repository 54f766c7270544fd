"""A deck to print and play. `deck.py` puts the parts together."""
