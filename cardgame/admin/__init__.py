from . import decks  # noqa: F401  (registers itself)
