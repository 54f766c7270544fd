from typing import Any

from crossfire_site.core.commands import Answer, AnsweringCommand

from ... import builtin
from ...engine import notation
from ...engine.drawing import draw
from ...engine.errors import InvalidInput
from ...engine.rules import judge, misfit


class Command(AnsweringCommand):
    help = 'Give the verdict on the "placement" of each challenge.'
    refusals = (InvalidInput,)

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        challenge = notation.read_challenge(value, builtin.tilesets())
        if "placement" not in value:
            raise InvalidInput('"placement" is missing')
        placement = notation.read_placement(value["placement"], tileset=challenge.tileset)
        judgement = judge(challenge, placement)
        shots = [[ship.name, target.name] for ship, target in judgement.shots]
        if options["json"]:
            return {"verdict": judgement.verdict, "shots": shots}
        lines = [f"{challenge.mode}: {judgement.verdict}"]
        if not misfit(challenge, placement):
            lines.append(draw(challenge, placement))
        lines += (f"{ship} hits {target}" for ship, target in shots)
        lines += (f"{cell.name} lacks its {side} ship" for cell, side in judgement.missed_clues)
        lines += (f"{cell.name} must not be hit" for cell in judgement.wrongly_hit)
        lines += (f"{cell.name} must be hit" for cell in judgement.wrongly_spared)
        return "\n".join(lines)
