import json
from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from ... import builtin
from ...engine.challenge import Challenge
from ...engine.making.campaign import campaign, series, stock
from ...engine.making.first_steps import first_steps
from ...engine.making.generator import Graded
from ...engine.notation import read_challenge, write_challenge
from ...kinds import FIRST_STEPS

SHIPPED_SEED = 1
FIRST_NUMBERS = {"first_steps": FIRST_STEPS[0], "campaign": 1, "strait": 101, "ocean": 201}


class Command(BaseCommand):
    help = (
        "Print a file of built-in challenges. With the default seed, a numbered file keeps "
        "each board in puzzles/data that still fits its place. Any other seed starts afresh."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "which", nargs="?", default="campaign", choices=[*FIRST_NUMBERS, "stock"]
        )
        parser.add_argument("--seed", type=int, default=SHIPPED_SEED)

    def handle(self, *args: Any, which: str, seed: int, **options: Any) -> None:
        earlier = _shipped(which) if seed == SHIPPED_SEED else []
        for index, one in enumerate(_make(which, Random(f"{which} {seed}"), earlier)):
            number = {"number": FIRST_NUMBERS[which] + index} if which in FIRST_NUMBERS else {}
            content = write_challenge(one.challenge, builtin.tilesets())
            self.stdout.write(json.dumps({**number, "level": one.grade.level, **content}))


def _shipped(which: str) -> list[Challenge]:
    file = builtin.DATA / f"{which}.jsonl"
    lines = builtin.read_lines(file) if file.exists() else []
    return [read_challenge(line, builtin.tilesets()) for line in lines]


def _make(which: str, random: Random, earlier: list[Challenge]) -> Iterator[Graded]:
    tilesets = builtin.tilesets()
    if which == "campaign":
        yield from campaign(tilesets["classic"], 4, random, earlier)
    elif which == "first_steps":
        yield from first_steps(random)
    elif which == "stock":
        for tileset in tilesets.values():
            yield from stock(tileset, builtin.STOCK_EACH, random)
    else:
        yield from series(tilesets[which], 2, random, earlier)
