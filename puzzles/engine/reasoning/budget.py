"""A limit on how much a piece of reasoning may look at."""

from ..errors import GaveUp


class Budget:
    """Counts the placements that reasoning looks at."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.spent = 0

    def spend(self, count: int = 1) -> None:
        self.spent += count
        if self.spent > self.most:
            raise GaveUp(f"gave up after looking at {self.most:,} placements: too hard to explain")
