from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from crossfire_site.core.commands import Answer, AnsweringCommand

from ... import builtin
from ...engine import notation
from ...engine.drawing import draw
from ...engine.errors import GaveUp, InvalidInput
from ...engine.solver import solve


def _limit(text: str) -> int:
    if not text.isdecimal() or not 0 < len(text.lstrip("0")) < 10:
        raise ArgumentTypeError(f"expected a whole number from 1 to 999999999, not {text!r}")
    return int(text)


class Command(AnsweringCommand):
    help = "Find every solution of each challenge."
    refusals = (InvalidInput, GaveUp)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--limit", type=_limit, metavar="N", help="stop at N solutions")

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        challenge = notation.read_challenge(value, builtin.tilesets())
        found = solve(challenge, options["limit"])
        if options["json"]:
            return {"count": len(found), "solutions": list(map(notation.write_placement, found))}
        count = {0: "no solution", 1: "1 solution"}.get(len(found), f"{len(found)} solutions")
        heading = f"{challenge.mode}: {count}"
        if len(found) == options["limit"]:
            heading += " (stopped at the limit)"
        return "\n\n".join([heading, *(draw(challenge, solution) for solution in found or [()])])
