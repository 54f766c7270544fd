from . import challenges  # noqa: F401  (registers itself)
