"""Many games between bots, to measure the bots or a deck."""
