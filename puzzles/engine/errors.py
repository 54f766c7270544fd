class InvalidInput(ValueError):
    """A tile set, challenge or laid tile that the formats do not allow."""


class GaveUp(Exception):
    """A search ran out of budget, so its count is unknown."""
