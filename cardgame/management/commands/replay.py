from typing import Any

from crossfire_site.core.commands import Answer, AnsweringCommand

from ...engine.drawing import draw
from ...engine.errors import InvalidInput
from ...engine.notation import read_record
from ...engine.positions import write_position
from ...engine.record import BrokenRecord


class Command(AnsweringCommand):
    help = "Replay each Armada record, and show the position that it reaches."
    refusals = (InvalidInput,)

    def answer(self, value: Any, options: dict[str, Any]) -> Answer:
        record = read_record(value)
        try:
            state = record.replay()
        except BrokenRecord as broken:
            if options["json"]:
                return {"illegal_step": broken.index}
            step = record.steps[broken.index]
            return f"Step {broken.index} (counting from 0), {step!r:.80}, is not legal: {broken}."
        return write_position(state) if options["json"] else draw(state)
