"""Many games at once, with a progress bar."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from tqdm import tqdm

Result = TypeVar("Result")


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f"expected a whole number from 1 to 1000000, not {text!r}")
    return int(text)


def add_jobs_argument(parser: ArgumentParser) -> None:
    cores = os.cpu_count() or 1
    parser.add_argument("--jobs", type=positive, default=cores, help="processes; one a core")


def run(job: Callable[[str], Result], seeds: Sequence[str], jobs: int, unit: str) -> list[Result]:
    with ProcessPoolExecutor(min(jobs, len(seeds))) as pool:
        try:
            return list(
                tqdm(
                    pool.map(job, seeds, chunksize=len(seeds) // 400 + 1),
                    total=len(seeds),
                    unit=unit,
                    mininterval=1,
                )
            )
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl+C does not wait for the rest
