"""The parts of training that need no PyTorch."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from statistics import fmean

import numpy as np
import pytest

from game.engine.game_specs import ENGINE_GAMES
from game.engine.weights import shipped_weights
from game.match.workers import open_workers
from tests.support import STARTS

pytest.importorskip("engine_ext.selfplay")

from tools.measure.openings import level_openings
from tools.training import tuning
from tools.training.recipes import RECIPES
from tools.training.samples import targets
from tools.training.selfplay import NoOpeningError, Version, play_pairs, play_shard
from tools.training.shards import TURN, read_shard, write_shard


def shipped(game):
    return Version(game, shipped_weights(game), ENGINE_GAMES[game].pruning)


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_a_shard_holds_whole_games_and_depends_only_on_its_number(game, monkeypatch, tmp_path):
    monkeypatch.setitem(RECIPES, game, RECIPES[game]._replace(shard_games=2, nodes=100))
    (_, turns), (_, other) = (play_shard(shipped(game), number) for number in (0, 1))
    write_shard(tmp_path / "shard.npz", play_shard(shipped(game), 0)[1])
    assert read_shard(tmp_path / "shard.npz").tobytes() == turns.tobytes() != other.tobytes()
    assert (turns["last"].sum(), turns["last"][-1]) == (2, True)


def test_a_target_looks_ahead_as_far_as_the_next_detour():
    turns = np.zeros(4, TURN)
    turns["score"], turns["followed"] = [0, 0, 0, 29000], [False, True, True, True]
    assert targets(turns, 0.5) == pytest.approx([0.5, 0.625, 0.25, 1])


def blind(bias):
    ours = shipped("blocus")
    return ours._replace(
        weights=replace(ours.weights, output=[0] * 32, direct=[0] * 18, bias=[bias] * 42)
    )


def test_a_match_finds_the_stronger_version():
    assert fmean(play_pairs(shipped("blocus"), blind(0), 200, 20, "seed")) > 0.7


def test_the_search_for_level_openings_gives_up_when_there_are_none():
    with pytest.raises(NoOpeningError):
        play_pairs(shipped("blocus"), blind(-20_000), 200, 1, "seed")
    with pytest.raises(NoOpeningError):
        list(level_openings(STARTS["blocus-7"], [], 0, plies=0))


def test_tuning_follows_the_side_that_wins(monkeypatch):
    def wider_wins(up, down, _nodes, pairs, _seed):
        return [float(up.pruning.breadth > down.pruning.breadth)] * pairs

    monkeypatch.setattr(tuning, "play_pairs", wider_wins)
    before = shipped("blocus")
    with open_workers(1, None, ThreadPoolExecutor) as workers:
        after = tuning.tune(before, 100, 60, workers)
    assert after.breadth > 2 * before.pruning.breadth
    assert 0.6 < after.futility / before.pruning.futility < 1.6


def test_local_processes_give_each_result_once():
    with open_workers(2, None) as workers:
        assert sorted(workers.results(abs, range(-9, 0))) == list(range(1, 10))


def test_an_opening_that_training_saw_is_passed_over(tmp_path):
    start = STARTS["blocus-7"]
    first, second = islice(level_openings(start, [], 0), 2)
    turns, mirrored = np.zeros(1, TURN), first.image(list(first.symmetries)[1])
    turns["cells"] = [divmod(c, 2**64)[::-1] for c in ENGINE_GAMES["blocus"].state(mirrored)[:3]]
    write_shard(tmp_path / "shard.npz", turns)
    assert next(level_openings(start, [tmp_path / "shard.npz"], 0)) != first != second
