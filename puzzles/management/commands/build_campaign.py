import json
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice, product
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from ... import builtin
from ...engine.campaign import campaign, series
from ...engine.challenge import Level, Mode
from ...engine.generator import Graded, challenges
from ...engine.notation import write_challenge

FIRST_NUMBERS = {"campaign": 1, "strait": 101, "ocean": 201}


class Command(BaseCommand):
    help = "Print a file of built-in challenges. The default seed gives the one in puzzles/data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "which", nargs="?", default="campaign", choices=[*FIRST_NUMBERS, "stock"]
        )
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, which: str, seed: int, **options: Any) -> None:
        for index, one in enumerate(_make(which, Random(f"{which} {seed}"))):
            number = {"number": FIRST_NUMBERS[which] + index} if which in FIRST_NUMBERS else {}
            content = write_challenge(one.challenge, builtin.tilesets())
            self.stdout.write(json.dumps({**number, "level": one.grade.level, **content}))


def _make(which: str, random: Random) -> Iterator[Graded]:
    tilesets = builtin.tilesets()
    if which == "campaign":
        yield from campaign(tilesets["classic"], 4, random)
    elif which == "stock":
        for tileset, mode, level in product(tilesets.values(), Mode, Level):
            yield from islice(challenges(tileset, mode, level, random), builtin.STOCK_EACH)
    else:
        yield from series(tilesets[which], 2, random)
