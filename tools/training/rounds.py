"""Rounds of self-play, fitting and a match. All that is done is in a folder, so a run resumes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from game.engine.native import native_game
from game.engine.weights import Weights
from game.match.statistics import Sprt, interval
from game.match.workers import Workers
from tools.training.batches import random_batches
from tools.training.model import Model
from tools.training.recipes import RECIPES
from tools.training.samples import SAMPLE, Samples, samples_of
from tools.training.selfplay import Version, play_pairs, play_shard
from tools.training.shards import read_shard, write_shard

GATE = Sprt(0, 20)
GATE_BATCH = 25
EXACT_SHARE = 0.6
"""The exact samples in a batch, for each one from self-play."""


class Plan(NamedTuple):
    """The size of a round."""

    shards: int
    window: int
    """A fit learns from the shards of so many of the latest rounds."""
    epochs: float
    batch: int
    rate: float
    nodes: int
    """For each move of the match."""
    pairs: int
    """The most that the match may last. The candidate must then be ahead. 0 is no match."""


class Run:
    """The training of one game, from a first version."""

    def __init__(
        self,
        folder: Path,
        first: Version,
        plan: Plan,
        workers: Workers,
        exact: Samples | None = None,
    ) -> None:
        """Any `exact` samples join each batch."""
        self.best = first
        self._exact = [] if exact is None else [exact]
        self._folder, self._plan, self._workers = folder, plan, workers
        self._samples: dict[Path, Samples] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def rounds(self, count: int) -> Iterator[str]:
        """Play what is missing of so many rounds, and say how each ended."""
        for number in range(count):
            candidate, accepted, rejected = (
                self._folder / f"{state}-{number}.json"
                for state in ("candidate", "accepted", "rejected")
            )
            if not (accepted.exists() or rejected.exists()):
                if not candidate.exists():
                    self._fit(self._play(number)).write(candidate.with_suffix(".part"))
                    candidate.with_suffix(".part").replace(candidate)
                better, news = self._judge(Weights.read(candidate), number)
                candidate.replace(accepted if better else rejected)
                yield f"Round {number + 1}: {news}, {'accepted' if better else 'rejected'}"
            if accepted.exists():
                self.best = self.best._replace(weights=Weights.read(accepted))

    def _play(self, round_number: int) -> list[Path]:
        """Return the shards that a round learns from, playing those that are missing."""
        end, size = round_number + 1, self._plan.shards
        numbers = range(max(0, end - self._plan.window) * size, end * size)
        paths = {number: self._folder / f"shard-{number:05}.npz" for number in numbers}
        missing = [number for number, path in paths.items() if not path.exists()]
        for number, turns in self._workers.results(partial(play_shard, self.best), missing):
            write_shard(paths[number], turns)
        return list(paths.values())

    def _fit(self, shards: list[Path]) -> Weights:
        """Return the best weights, trained further on some shards."""
        game, weights, _ = self.best
        rules, td_lambda, known = native_game(game, weights), RECIPES[game].td_lambda, self._samples
        self._samples = {
            path: known[path] if path in known else samples_of(rules, read_shard(path), td_lambda)
            for path in shards
        }
        samples = np.concatenate(list(self._samples.values()), dtype=SAMPLE)
        model = Model(game, weights, samples["terms"].mean(0).round().astype(int).tolist())
        steps = round(self._plan.epochs * len(samples) / self._plan.batch)
        exact = [(each, round(EXACT_SHARE * self._plan.batch)) for each in self._exact]
        model.fit(random_batches([(samples, self._plan.batch), *exact]), steps, self._plan.rate)
        return model.weights()

    def _judge(self, weights: Weights, number: int) -> tuple[bool, str]:
        """Say whether some weights should replace the best, and on what evidence."""
        if not self._plan.pairs:
            return True, "no match"
        shares = self._match(weights, number)
        better = (GATE.conclusion(shares) or ("H1" if fmean(shares) > 0.5 else "")) == "H1"
        low, high = interval(shares)
        return better, f"{fmean(shares):.1%} ({low:.1%} to {high:.1%}) of {2 * len(shares)} games"

    def _match(self, weights: Weights, number: int) -> list[float]:
        """Play some weights against the best, until the sequential test has its answer."""
        plan, candidate = self._plan, self.best._replace(weights=weights)
        task = partial(play_pairs, candidate, self.best, plan.nodes, min(GATE_BATCH, plan.pairs))
        seeds = (f"match {number} {at}" for at in range(0, plan.pairs, GATE_BATCH))
        shares: list[float] = []
        for batch in self._workers.results(task, seeds):
            shares += batch
            if GATE.conclusion(shares):
                break
        return shares
