import signal
from argparse import ArgumentParser
from collections.abc import Callable
from multiprocessing import Pool
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

from django.core.management.base import CommandError
from tqdm import tqdm

from ...bots.network.layers import SHIPPED
from ...bots.training.rounds import MIN_GAMES, Training
from ...builtin import standard_deck
from ._games import GamesCommand, positive


class Command(GamesCommand):
    help = (
        "Train the bots' network by self-play. The defaults make the shipped weights. "
        "Stop it at any time, and run it again to go on."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=positive, default=1)
        parser.add_argument("--rounds", type=positive, default=200)
        parser.add_argument("--games", type=positive, default=500, help="in each round")
        parser.add_argument(
            "--output", type=Path, default=SHIPPED, help="written at the end; the shipped weights"
        )
        parser.add_argument(
            "--checkpoint",
            type=Path,
            help="written after each round and removed at the end; beside the output",
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, output: Path, jobs: int, **options: Any) -> None:
        checkpoint = options["checkpoint"] or Path(f"{output}.checkpoint")
        if options["games"] < MIN_GAMES:
            raise CommandError(f"A round needs at least {MIN_GAMES} games.")
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"Cannot write {output}: name a file in a folder that exists.")
        if checkpoint.resolve() == output.resolve():
            raise CommandError("The checkpoint and the output must be different files.")
        try:
            training = _take_up(checkpoint, options["seed"], options["rounds"], options["games"])
            _train(training, checkpoint, jobs)
        except KeyboardInterrupt:
            raise CommandError("Stopped. The same command goes on from the last round.") from None
        _write(output, training.network.save)
        checkpoint.unlink()
        self.stdout.write(f"Wrote {output}, after {training.rounds * training.games:,} games.")


def _take_up(checkpoint: Path, seed: int, rounds: int, games: int) -> Training:
    if not checkpoint.exists():
        training = Training.start(standard_deck(), seed, rounds, games)
        _write(checkpoint, training.save)
        return training
    try:
        training = Training.load(checkpoint)
    except (OSError, EOFError, ValueError, TypeError, BadZipFile):
        raise CommandError(f"{checkpoint} is not a checkpoint. Name another file.") from None
    if (training.seed, training.rounds, training.games) != (seed, rounds, games):
        raise CommandError(
            f"{checkpoint} is of a run with --seed {training.seed} --rounds {training.rounds} "
            f"--games {training.games}. Give those to go on, or remove it to start afresh."
        )
    return training


def _train(training: Training, checkpoint: Path, jobs: int) -> None:
    bar = tqdm(total=training.rounds, initial=training.done, unit="round")
    # The workers leave Ctrl+C to this process.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool, bar:
        while training.done < training.rounds:
            training.run_round(standard_deck(), pool.starmap)
            _write(checkpoint, training.save)
            bar.update()


def _write(path: Path, save: Callable[[BinaryIO], None]) -> None:
    """Whole or not at all, wherever the run is stopped."""
    draft = Path(f"{path}.part")
    try:
        with draft.open("wb") as file:
            save(file)
        draft.replace(path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}") from None
