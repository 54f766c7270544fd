"""A player of one's own: a program that is sent a view on each line, and answers with a step."""

import json
import shlex
import shutil
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO

from django.core.management.base import CommandError

from ...engine.errors import IllegalStep, MalformedStep, quoted
from ...engine.legal import check
from ...engine.notation import write_cards, write_rules
from ...engine.positions import write_view
from ...engine.steps import Step
from ...engine.view import View

LONGEST_ANSWER = 10_000
SECONDS_TO_QUIT = 1


def is_program(command: str) -> bool:
    try:
        words = shlex.split(command)
    except ValueError:
        return False
    return bool(words and shutil.which(words[0]))


class Program:
    """It is started when it is first asked, and again if it has quit since its last answer."""

    def __init__(self, command: str, seconds: int) -> None:
        self.command, self.seconds = command, seconds
        self._process: Popen[bytes] | None = None

    def __call__(self, view: View, _random: Random) -> Step:
        question = f"{json.dumps(_written(view))}\n".encode()
        was_running = self._process is not None
        answer = self._ask(question)
        if not answer and was_running:
            self.close()
            answer = self._ask(question)
        if not answer:
            raise CommandError(f"{self.command} quit without an answer.")
        text = _step_in(answer.decode(errors="replace").strip())
        try:
            step = Step.parse(text)
            check(view.table, view.hand, step)
        except (MalformedStep, IllegalStep) as error:
            message = f"{self.command} answered {quoted(text)}, which is not a legal step: {error}"
            raise CommandError(message) from None
        return step

    def _ask(self, question: bytes) -> bytes:
        """Empty if it has quit."""
        process = self._process = self._process or self._start()
        answers: SimpleQueue[bytes] = SimpleQueue()
        # Either pipe can block for good, and only a thread can be timed out on every system.
        pipes = process.stdin, process.stdout
        Thread(target=_exchange, args=(*pipes, question, answers), daemon=True).start()
        try:
            return answers.get(timeout=self.seconds)
        except Empty:
            process.kill()
            raise CommandError(
                f"{self.command} gave no answer in {self.seconds} s. It must read one line, print "
                "one line and flush it. If it needs longer, raise --seconds."
            ) from None

    def _start(self) -> Popen[bytes]:
        try:
            return Popen(shlex.split(self.command), stdin=PIPE, stdout=PIPE, bufsize=0)
        except OSError as error:
            raise CommandError(f"{self.command} cannot be run: {error.strerror}.") from None

    def close(self) -> None:
        """The end of its input tells it to quit."""
        process, self._process = self._process, None
        if process is None:
            return
        with process:
            assert process.stdin
            process.stdin.close()
            try:
                process.wait(SECONDS_TO_QUIT)
            except TimeoutExpired:
                process.kill()


def _exchange(
    stdin: IO[bytes], stdout: IO[bytes], question: bytes, answers: SimpleQueue[bytes]
) -> None:
    with suppress(OSError, ValueError):  # it has quit, perhaps with an answer and without reading
        stdin.write(question)
    with suppress(ValueError):  # it was given up on
        answers.put(stdout.readline(LONGEST_ANSWER))


def _written(view: View) -> dict[str, object]:
    """As a match's `view.json` and `deck.json` have it."""
    table = view.table
    return write_view(view) | {
        "seat": table.mover.word,
        "tie_break": table.rules.tie_break,
        "rules": write_rules(table.rules),
        "cards": write_cards(table.cards.values()),
    }


def _step_in(answer: str) -> str:
    """A step's own words, or `{"step": "…"}` as `bot_step` prints it."""
    with suppress(ValueError, TypeError, KeyError):
        return str(json.loads(answer)["step"])
    return answer
