from typing import Any

from ...startup import startup_lock
from ...upgrades import Migrate


class Command(Migrate):
    def handle(self, *args: Any, **options: Any) -> None:
        with startup_lock():
            super().handle(*args, **options)
