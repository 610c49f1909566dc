"""The trainer, which needs PyTorch: `make test-training`."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from game.engine.features import Features
from game.engine.game_specs import ENGINE_GAMES
from game.engine.native import native_game
from game.engine.python_backend.network import Network
from game.engine.search import SCORE_PER_LOGIT
from game.engine.weights import shipped_weights
from game.match.workers import open_workers
from tools.training import rounds
from tools.training.batches import Batch, SymmetryTensors
from tools.training.model import Model
from tools.training.recipes import RECIPES
from tools.training.samples import samples_of
from tools.training.selfplay import Version, play_shard


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    for game, games in (("blocus", 150), ("abalone", 4)):
        monkeypatch.setitem(RECIPES, game, RECIPES[game]._replace(shard_games=games))


def shipped(game):
    return Version(game, shipped_weights(game), ENGINE_GAMES[game].pruning)


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_the_trainer_and_the_engine_have_the_same_network(game):
    weights = shipped_weights(game)
    samples = samples_of(native_game(game, weights), play_shard(shipped(game), 0)[1], 0.8)[:200]
    model, network = Model(weights, [5] * 24), Network(weights)
    assert model.weights() == weights
    scores = [
        network.score(
            Features(
                sample["terms"][: len(weights.terms)].tolist(),
                sample["planes"].view("<u8")[: len(weights.cells) // 64].tolist(),
                int(sample["bucket"]),
            )
        )
        for sample in samples
    ]
    logits = model.forward(Batch.of(samples), SymmetryTensors.of(RECIPES[game].symmetries[0]))[
        0
    ].tolist()
    assert np.abs(SCORE_PER_LOGIT * np.array(logits) - scores).mean() < 5


def test_a_better_network_is_accepted_and_a_run_resumes(tmp_path, monkeypatch):
    version = shipped("blocus")
    blind = replace(version.weights, output=[0] * 32, direct=[0] * 18, bias=0)
    first, plan = version._replace(weights=blind), rounds.Plan(2, 20, 1024, 300, 100)
    with open_workers(1, None, ThreadPoolExecutor) as workers:
        run = rounds.Run(tmp_path, first, plan, workers)
        (news,) = run.rounds(1)
        assert news.endswith("accepted")
        assert run.best.weights != blind

        played = []
        monkeypatch.setattr(rounds, "play_shard", lambda *a: played.append(a[1]) or play_shard(*a))
        monkeypatch.setattr(rounds.Run, "_fit", lambda *_: blind)
        (tmp_path / "shard-00000.npz").unlink()
        resumed = rounds.Run(tmp_path, first, plan, workers)
        (news,) = resumed.rounds(2)
    assert news.endswith("rejected")
    assert (played, resumed.best) == ([0, 2, 3], run.best)
