import subprocess
import sys
from io import StringIO
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from cardgame.bots.network.layers import Network, shipped, sigmoid
from cardgame.bots.training import rounds
from cardgame.bots.training.gradients import COLUMN_TASK, gradients
from cardgame.bots.training.scaling import Scaling
from cardgame.bots.training.selfplay import self_play
from cardgame.bots.training.variants import variant
from cardgame.builtin import standard_deck
from cardgame.engine.cards import Rules, check_deck
from tests.support import TOP

SHORT_DECK = standard_deck()[::4]


def cross_entropy(odds, targets):
    return (np.logaddexp(0, odds) - targets * odds).mean()


def test_the_gradients_are_the_slopes_of_the_loss():
    samples = self_play(shipped(), Rules(), SHORT_DECK, games=3, seed=1)
    scaling, noise = Scaling.of([samples]), np.random.default_rng(1)
    weights = Network(*(noise.normal(0, 0.1, array.shape) for array in shipped()))

    def loss(scaled):
        network = scaling.fold(scaled)
        active = network.forward(samples.columns, samples.overall)
        columns = cross_entropy(
            network.column_output @ active.second, samples.column_scores.ravel()
        )
        return cross_entropy(active.odds, samples.scores) + COLUMN_TASK * columns

    slopes = scaling.unfold_gradients(gradients(scaling.fold(weights), samples))
    for name, array in weights._asdict().items():
        nudge = noise.normal(0, 1e-8, array.shape)
        rise = loss(weights._replace(**{name: array + nudge})) - loss(weights)
        assert rise == pytest.approx((getattr(slopes, name) * nudge).sum(), rel=0.01, abs=0), name


def test_self_play_gives_targets_that_follow_the_columns_late_in_a_game():
    samples = self_play(shipped(), Rules(), standard_deck(), games=20, seed=1)
    lead = (samples.column_scores - 0.5).sum(axis=0)
    estimates = sigmoid(shipped().forward(samples.columns, samples.overall).odds)
    assert np.corrcoef(lead, samples.scores)[0, 1] > 0.6
    assert np.corrcoef(estimates, samples.scores)[0, 1] > 0.5


def test_every_variant_is_a_game_that_the_studio_allows():
    variants = [variant(standard_deck(), Random(seed)) for seed in range(100)]
    for rules, cards in variants:
        check_deck(rules, cards)
    assert {rules.columns for rules, _ in variants} == set(range(1, 10))
    assert {rules.rows for rules, _ in variants} == set(range(1, 7))


@pytest.fixture
def train(monkeypatch):
    monkeypatch.setattr("cardgame.management.commands.train.standard_deck", lambda: SHORT_DECK)
    monkeypatch.setattr(rounds, "variant", lambda cards, random: (Rules(columns=4), cards))

    def run(output, *flags):
        tiny = "--rounds", "2", "--games", "6", "--jobs", "1", "--output", str(output)
        call_command("train", *tiny, *flags, stdout=StringIO())
        return Network.load(output)

    return run


def test_a_run_that_is_stopped_and_taken_up_ends_as_one_that_is_not(
    train, tmp_path, monkeypatch, capsys
):
    whole = train(tmp_path / "whole.npz", "--jobs", "2")
    assert "2/2" in capsys.readouterr().err
    run_round, started = rounds.Training.run_round, []

    def stop_once(self, *args):
        started.append(self.done)
        run_round(self, *args)
        if started == [0, 1]:
            raise KeyboardInterrupt

    monkeypatch.setattr(rounds.Training, "run_round", stop_once)
    with pytest.raises(CommandError, match="Stopped"):
        train(tmp_path / "parts.npz")
    with pytest.raises(CommandError, match="--seed 1 --rounds 2 --games 6"):
        train(tmp_path / "parts.npz", "--seed", "2")
    assert all(map(np.array_equal, train(tmp_path / "parts.npz"), whole))
    assert started == [0, 1, 1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["parts.npz", "whole.npz"]
    assert [array.shape for array in whole] == [array.shape for array in shipped()]


def test_train_refuses_a_missing_folder_and_keeps_a_file_that_is_no_checkpoint(train, tmp_path):
    with pytest.raises(CommandError, match="folder that exists"):
        train(tmp_path / "nowhere" / "network.npz")
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(CommandError, match="not a checkpoint"):
        train(tmp_path / "network.npz", "--checkpoint", str(notes))
    assert notes.read_text() == "mine"


@pytest.mark.once
def test_the_site_starts_without_numpy():
    program = (
        "import sys, django; django.setup(); import crossfire_site.urls, cardgame.tasks;"
        "assert 'cardgame.bots.levels.by_network' in sys.modules; assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=TOP, check=True)
