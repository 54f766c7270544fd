import json
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from ... import builtin
from ...engine.generator import campaign
from ...engine.notation import write_challenge


class Command(BaseCommand):
    help = "Print the campaign. The default seed gives puzzles/data/campaign.jsonl."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, seed: int, **options: Any) -> None:
        tilesets = builtin.tilesets()
        made = campaign(tilesets["classic"], each=4, random=Random(seed))
        for number, (level, challenge) in enumerate(made, 1):
            labels = {"number": number, "level": level}
            self.stdout.write(json.dumps(labels | write_challenge(challenge, tilesets)))
