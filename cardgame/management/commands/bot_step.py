from argparse import ArgumentParser
from random import Random
from typing import Any

from crossfire_site.core.commands import Answer, AnsweringCommand

from ...bots.levels.ladder import LEVELS
from ...engine.errors import InvalidInput
from ...engine.notation import read_record
from ...engine.record import BrokenRecord
from ...engine.view import View


class Command(AnsweringCommand):
    help = "Give a bot's step for the player to move in each record. It sees only their view."
    refusals = (InvalidInput,)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--level", choices=LEVELS, default="captain")
        parser.add_argument("--seed", type=int, default=1)

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        try:
            state = read_record(value).replay()
        except BrokenRecord as broken:
            raise InvalidInput(
                "step %(index)s is not legal: %(cause)s", index=broken.index, cause=broken
            ) from None
        if (seat := state.table.to_move) is None:
            raise InvalidInput("the game is over, so nobody is to move")
        step = LEVELS[options["level"]](View.of(state, seat), Random(options["seed"]))
        return {"step": str(step)}
