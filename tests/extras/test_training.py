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
from tools.training.batches import Batch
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
    layout = ENGINE_GAMES[game].layout
    model, network = Model(game, weights, [5] * 18), Network(weights, layout)
    assert model.weights() == weights
    scores = [
        network.score(
            Features(
                sample["terms"][: len(weights.terms)].tolist(),
                [int.from_bytes(v, "little") for v in np.split(sample["planes"], layout.views)],
                int(sample["bucket"]),
            )
        )
        for sample in samples
    ]
    logits = model.forward(Batch.of(samples))[0].tolist()
    assert np.abs(SCORE_PER_LOGIT * np.array(logits) - scores).mean() < 5


def test_a_round_without_a_match_learns_from_its_window(tmp_path, monkeypatch):
    fitted, version = [], shipped("blocus")
    monkeypatch.setattr(
        rounds.Run, "_fit", lambda _, shards: fitted.append(shards) or version.weights
    )
    with open_workers(1, None, ThreadPoolExecutor) as workers:
        run = rounds.Run(tmp_path, version, rounds.Plan(1, 2, 1, 1024, 0.004, 300, 0), workers)
        assert list(run.rounds(3))[2] == "Round 3: no match, accepted"
    assert [[int(path.stem[-5:]) for path in each] for each in fitted] == [[0], [0, 1], [1, 2]]


def test_a_better_network_is_accepted_and_a_run_resumes(tmp_path, monkeypatch):
    version = shipped("blocus")
    blind = replace(version.weights, output=[0] * 32, direct=[0] * 18, bias=[0] * 42)
    first, plan = version._replace(weights=blind), rounds.Plan(2, 2, 20, 1024, 0.004, 300, 100)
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
