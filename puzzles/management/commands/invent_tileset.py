import json
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from ...engine.inventor import invent
from ...engine.notation import write_tileset


class Command(BaseCommand):
    help = "Search for a square tile set that suits all four modes, and print it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("size", type=int, choices=range(5, 9))
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--candidates", type=int, default=20)

    def handle(self, *args: Any, name: str, size: int, seed: int, **options: Any) -> None:
        tileset = invent(name, size, max(options["candidates"], 1), Random(seed))
        self.stdout.write(json.dumps(write_tileset(tileset)))
