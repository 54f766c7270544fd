"""The rules of the puzzle. Standard library only: no Django, clock, I/O or global randomness."""
