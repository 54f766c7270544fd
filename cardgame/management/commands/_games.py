"""Commands that play many games at once."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from django.core.management.base import BaseCommand
from tqdm import tqdm

Result = TypeVar("Result")


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f"expected a whole number from 1 to 1000000, not {text!r}")
    return int(text)


class GamesCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        cores = os.cpu_count() or 1
        parser.add_argument("--jobs", type=positive, default=cores, help="processes; one a core")


def in_parallel(
    job: Callable[[Any], Result], seeds: Sequence[object], jobs: int, unit: str = "game"
) -> list[Result]:
    """With a progress bar."""
    with ProcessPoolExecutor(min(jobs, len(seeds))) as pool:
        try:
            results = pool.map(job, seeds, chunksize=len(seeds) // 400 + 1)
            return list(tqdm(results, total=len(seeds), unit=unit, mininterval=1))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl+C does not wait for the rest
