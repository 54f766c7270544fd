from collections.abc import Iterator
from typing import Any

from crossfire_site.common.commands import Answer, AnsweringCommand

from ... import builtin
from ...engine import notation, techniques
from ...engine.challenge import Challenge
from ...engine.drawing import draw
from ...engine.errors import GaveUp, InvalidInput
from ...engine.grading import grade
from ...engine.solver import solve
from ...engine.tiles import Laid
from ...presenters.reasons import Reasons


class Command(AnsweringCommand):
    help = "Reason each challenge out as a person would, and give its level."
    refusals = (InvalidInput, GaveUp)

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        challenge = notation.read_challenge(value, builtin.tilesets())
        if not (solutions := solve(challenge, 2)):
            raise InvalidInput("the challenge has no solution, and must have exactly one")
        if len(solutions) > 1:
            raise InvalidInput("the challenge has several solutions, and must have exactly one")
        path = techniques.path(challenge)
        level, effort = grade(path)
        steps = list(_steps(challenge, path))
        if options["json"]:
            return {"level": level, "effort": effort, "steps": steps}
        lines = (f"{'*' if step['place'] else ' '} {step['text']}" for step in steps)
        solved = draw(challenge, [deduction.place for deduction in path])
        return "\n".join([f"{challenge.mode}: {level}, effort {effort}", *lines, solved])


def _steps(challenge: Challenge, path: list[techniques.Deduction]) -> Iterator[dict[str, Any]]:
    for done, deduction in enumerate(path):
        say = Reasons(challenge, [earlier.place for earlier in path[:done]])
        for flaw in deduction.flaws:
            subject = f"Tile {_named(flaw.laid)},"
            yield {"technique": flaw.fault, "text": say.flaw(flaw, subject), "place": None}
        move = f"So lay {_named(deduction.place)}."
        yield {
            "technique": deduction.focus.need,
            "text": f"{say.ways(deduction)} {move}",
            "place": notation.write_placement([deduction.place])[0],
        }


def _named(laid: Laid) -> str:
    return f"{laid.tile} at {laid.at.name}, turn {laid.turn}"
