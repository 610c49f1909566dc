"""Fits the evaluation to labelled positions: cross-entropy, by Adam, on rounded weights."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.search import SCORE_PER_LOGIT
from game.engine.twin.network import CEILING, ONE
from game.engine.weights import Weights
from tools.tuning.recipes import Recipe
from tools.tuning.selfplay import CERTAIN, Samples

FIRST, SECOND = 64, 16
BATCH = 1024
LEARNING_RATE = 0.004
DECAY = 0.02
TERM_SCALE = 8
"""Terms are centred and divided by this, which brings them to the size of the other inputs."""
HELD_OUT = 0.03

Floats = NDArray[np.floating]


class Model:
    """The evaluation in floating point. Its inputs are the buckets, the cells, then the terms."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._chance = np.random.default_rng(seed)
        self._buckets, self._cells = (len(part) for part in reversed(recipe.symmetries[0]))
        self._terms = len(recipe.first_guess)
        self._inputs = self._buckets + self._cells + self._terms
        self._centres = np.zeros(self._terms, np.float32)
        self._orders = [
            np.r_[
                symmetry.buckets,
                self._buckets + np.array(symmetry.cells),
                np.arange(self._inputs - self._terms, self._inputs),
            ]
            for symmetry in recipe.symmetries
        ]
        shapes = {"first": (self._inputs, FIRST), "second": (FIRST, SECOND)}
        self._layers: dict[str, Floats] = {
            **{k: self._chance.normal(0, 0.1, v).astype(np.float32) for k, v in shapes.items()},
            "second_bias": np.full(SECOND, 0.2, np.float32),
            "output": np.zeros(SECOND, np.float32),
            "direct": np.array(recipe.first_guess, np.float32) * TERM_SCALE / SCORE_PER_LOGIT,
            "bias": np.zeros(1, np.float32),
        }

    def fit(self, samples: Samples, epochs: int) -> Iterator[float]:
        """Train on all but the last samples, and yield the loss on those after each epoch."""
        training, held_out = np.split(samples, [int(len(samples) * (1 - HELD_OUT))])
        self._centres = training[:, 2 : 2 + self._terms].mean(0).round().astype(np.float32)
        means = {name: np.zeros_like(layer) for name, layer in self._layers.items()}
        squares = {name: np.zeros_like(layer) for name, layer in self._layers.items()}
        batches = max(1, len(training) // BATCH)
        for epoch in range(epochs):
            order = self._chance.permutation(len(training))
            for index, batch in enumerate(np.array_split(order, batches)):
                step = epoch * batches + index
                rate = LEARNING_RATE * min(step / 200, 1 - step / (epochs * batches))
                _, gradients = self._gradients(training[batch], step % len(self._orders))
                for name, layer in self._layers.items():
                    means[name] += 0.1 * (gradients[name] - means[name])
                    squares[name] += 0.005 * (gradients[name] ** 2 - squares[name])
                    layer -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-8) + DECAY * layer)  # noqa: PLW2901
            yield self._gradients(held_out, 0)[0]

    def weights(self) -> Weights:
        """Return the integers that the engine plays with, the terms' centring folded in."""
        layers = self._layers
        first = self._rounded_first() * ONE
        buckets, cells, terms = np.split(first, [self._buckets, self._buckets + self._cells])
        terms = terms / TERM_SCALE
        direct = np.round(layers["direct"] * SCORE_PER_LOGIT * ONE / TERM_SCALE)

        def integers(values: Floats) -> Any:
            return np.round(values).astype(int).tolist()

        return Weights(
            direct=integers(direct),
            bias=round(float(layers["bias"][0] * SCORE_PER_LOGIT * ONE - self._centres @ direct)),
            buckets=integers(buckets - self._centres @ terms),
            cells=integers(cells),
            terms=integers(terms),
            second=integers(layers["second"].T * ONE),
            second_bias=integers(layers["second_bias"] * ONE),
            output=integers(layers["output"] * SCORE_PER_LOGIT),
        )

    def _rounded_first(self) -> Floats:
        """Round the first layer as the engine will. A term's error grows with its value."""
        steps = np.full((self._inputs, 1), ONE, np.float32)
        steps[-self._terms :] /= TERM_SCALE
        rounded: Floats = np.round(self._layers["first"] * steps) / steps
        return rounded

    def _inputs_of(self, samples: Samples) -> Floats:
        """Spread samples out into the first layer's inputs."""
        rows = np.ascontiguousarray(samples[:, 2 + self._terms :], "<u2")
        bits = np.unpackbits(rows.view(np.uint8), axis=1, bitorder="little")
        cells = bits.reshape(len(rows), -1, 16)[:, :, : self._cells // rows.shape[1]]
        inputs = np.zeros((len(rows), self._inputs), np.float32)
        inputs[np.arange(len(rows)), samples[:, 1]] = 1
        inputs[:, self._buckets : -self._terms] = cells.reshape(len(rows), -1)
        inputs[:, -self._terms :] = (samples[:, 2 : 2 + self._terms] - self._centres) / TERM_SCALE
        return inputs

    def _gradients(self, samples: Samples, symmetry: int) -> tuple[float, dict[str, Floats]]:
        """Return the mean loss of samples seen under a symmetry, and its gradient in each layer."""
        layers, order, top = self._layers, self._orders[symmetry], CEILING / ONE
        inputs = self._inputs_of(samples)
        terms, targets = inputs[:, -self._terms :], samples[:, 0].astype(np.float32) / CERTAIN
        first = np.clip(inputs @ self._rounded_first()[order], 0, top)
        second = np.clip(first @ layers["second"] + layers["second_bias"], 0, top)
        logits = second @ layers["output"] + terms @ layers["direct"] + layers["bias"]

        errors = (0.5 + 0.5 * np.tanh(logits / 2) - targets) / len(samples)
        at_second = np.outer(errors, layers["output"]) * ((second > 0) & (second < top))
        at_first = at_second @ layers["second"].T * ((first > 0) & (first < top))
        return float(np.mean(np.logaddexp(0, logits) - targets * logits)), {
            "first": (inputs.T @ at_first)[np.argsort(order)],
            "second": first.T @ at_second,
            "second_bias": at_second.sum(0),
            "output": errors @ second,
            "direct": errors @ terms,
            "bias": errors.sum(keepdims=True),
        }
