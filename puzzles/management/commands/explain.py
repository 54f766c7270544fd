from typing import Any

from crossfire_site.core.commands import Answer, AnsweringCommand

from ... import builtin
from ...engine import notation
from ...engine.drawing import draw
from ...engine.errors import GaveUp, InvalidInput
from ...engine.marks import Marks
from ...engine.reasoning import planner
from ...engine.reasoning.grading import grade
from ...engine.reasoning.knowledge import Knowledge
from ...engine.sheet import write_marks
from ...engine.solver import solve
from ...presenters.steps import Telling, tellings


class Command(AnsweringCommand):
    help = "Reason each challenge out as a person would, and give its level."
    refusals = (InvalidInput, GaveUp)

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        challenge = notation.read_challenge(value, builtin.tilesets())
        if not (solutions := solve(challenge, 2)):
            raise InvalidInput("the challenge has no solution, and must have exactly one")
        if len(solutions) > 1:
            raise InvalidInput("the challenge has several solutions, and must have exactly one")
        path = planner.path(challenge)
        placement = [step.place for step in path if step.place]
        level, effort = grade(path, len(placement))
        steps = [_written(telling) for telling in tellings(Knowledge.of(challenge), path)]
        if options["json"]:
            return {"level": level, "effort": effort, "steps": steps}
        lines = [f"{challenge.mode}: {level}, effort {effort}"]
        for step in steps:
            lines.append(f"{'*' if step['place'] else ' '} {step['text']}")
            lines += [f"    {line}" for line in step["details"] if line not in step["text"]]
        return "\n".join([*lines, draw(challenge, placement)])


def _written(telling: Telling) -> dict[str, Any]:
    step = telling.step
    return {
        "technique": step.technique,
        "text": telling.text(),
        "cases": step.count,
        "details": list(telling.details()),
        "place": notation.write_placement([step.place])[0] if step.place else None,
        "marks": write_marks(Marks(step.marks)),
    }
