"""Playing below full strength, and in a style."""

import random
import time

import pytest

from game.engine.games import ENGINE_GAMES
from game.engine.search import Limits, StopSignal
from game.engine.strength import PLAIN, STYLES
from game.engine.thinking import Thinking
from game.rules import Side, judge
from tests.support import STARTS


def move_of(mind, backend, history, seed=0, reports=None, **limits):
    report = (reports if reports is not None else []).append
    thinking = Thinking(backend, history, Limits(**limits), StopSignal(), report, time.monotonic())
    return thinking.by_mind(mind, random.Random(seed))


def game_between(minds, backend, start, seed):
    history = [start]
    while not judge(history):
        move = move_of(minds[history[-1].side], backend, history, f"{seed} {len(history)}")
        history.append(history[-1].play(move))
    return history


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_levels_and_rungs_rise_along_the_scale(game):
    scale = ENGINE_GAMES[game].scale
    rungs = [rung.rating for rung in scale.ladder]
    for ratings, count in ((scale.levels, 8), (rungs, 12)):
        assert list(ratings) == sorted(set(ratings) & set(scale.ratings))
        assert (len(ratings), ratings[-1]) == (count, scale.ratings[-1])
    assert [rung.style for rung in scale.ladder] == [*STYLES, PLAIN]
    assert len(scale.calibration.ratings) == len(scale.skills)


@pytest.mark.parametrize("start", ["blocus-7", "abalone-belgian"])
def test_a_high_level_beats_the_lowest(native, start):
    level = ENGINE_GAMES[STARTS[start].game].level
    wins = 0
    for seed in range(6):
        minds = (level(1), level(6)) if seed % 2 else (level(6), level(1))
        wins += judge(game_between(minds, native, STARTS[start], seed)).winner == Side(seed % 2)
    assert wins == 6
