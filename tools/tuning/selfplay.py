"""Plays seeded games at a fixed number of nodes, and labels their positions."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from game.engine.games import ENGINE_GAMES
from game.engine.native import NativeBackend
from game.engine.search import SCORE_PER_LOGIT, Limits
from game.engine.weights import Weights
from game.rules import GAMES, Position, judge
from tools.measure.searching import searched
from tools.tuning.recipes import Recipe

MAX_PLIES = 240
CERTAIN = 30000
"""A target is the mover's winning chances, in this many parts."""

Samples = NDArray[np.int16]
"""One position a row: its target, its bucket, its terms, then its rows of cells."""


def play_games(game: str, recipe: Recipe, weights: Weights, nodes: int, seeds: range) -> Samples:
    """Play one game for each seed."""
    backend = NativeBackend({game: weights})
    backend.configure(megabytes=1, threads=1)
    samples = []
    for seed in seeds:
        backend.clear()
        chance = random.Random(f"{game} self-play {seed}")
        start = GAMES[game].starts[chance.choice(recipe.variants)]
        samples += _label(*_play(backend, start, recipe, nodes, chance), recipe.foresight)
    return np.array(samples, dtype=np.int16)


def _play(
    backend: NativeBackend, start: Position, recipe: Recipe, nodes: int, chance: random.Random
) -> tuple[list[Position], list[tuple[float, bool]]]:
    """Return a game's positions, and for each the search's verdict and whether it was followed."""
    history, verdicts = [start], []
    limits = Limits(nodes=nodes)
    while not judge(history) and len(history) <= MAX_PLIES:
        position = history[-1]
        best = searched(backend, history, limits).lines[0]
        move = best.moves[0]
        if len(history) <= recipe.random_opening or chance.random() < recipe.random_share:
            move = chance.choice(sorted(ENGINE_GAMES[position.game].likely_moves(position)))
        verdicts.append((1 / (1 + math.exp(-best.score / SCORE_PER_LOGIT)), move == best.moves[0]))
        history.append(position.play(move))
    return history, verdicts


def _label(
    history: list[Position], verdicts: list[tuple[float, bool]], foresight: float
) -> list[list[int]]:
    """Blend each verdict with those that follow it, as far as the next random move (TD-lambda)."""
    samples = []
    later = 1.0 if history[-1].outcome() else verdicts[-1][0]
    for position, (verdict, followed) in zip(history[-2::-1], verdicts[::-1], strict=True):
        target = verdict + followed * foresight * (later - verdict)
        later = 1 - target
        if features := ENGINE_GAMES[position.game].features(position):
            samples.append(
                [round(CERTAIN * target), features.bucket, *features.terms, *features.rows]
            )
    return samples
