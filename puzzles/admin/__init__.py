from . import challenges, collections, tilesets  # noqa: F401  (they register themselves)
