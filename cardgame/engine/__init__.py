"""The rules of Armada. Standard library only: no Django, clock, I/O or global randomness."""
