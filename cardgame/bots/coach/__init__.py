"""Finding a match's mistakes, and saying why they are."""
