"""The network in PyTorch. It trains on weights rounded as the engine will hold them."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from game.engine.search import SCORE_PER_LOGIT
from game.engine.weights import Weights
from tools.training.batches import DEVICE, Batch, SymmetryTensors
from tools.training.recipes import STEPS

WARM_UP = 50
DECAY = 0.02
POLICY_SHARE = 0.02
"""The weight of the policy's loss beside the evaluation's."""
POLICY_GAIN = 8192 / 16 / 100
"""The engine reads the policy in 16ths, as hundredths of log-odds."""
TERM_SCALE = 8
"""Terms are centred and divided by this, which brings them to the size of the other inputs."""


class Precision(NamedTuple):
    """The integer that stands for 1, and the largest that the engine takes."""

    one: float
    limit: int


PRECISIONS = {
    "buckets": Precision(512, 32767),
    "cells": Precision(512, 2047),
    "terms": Precision(512 / TERM_SCALE, 127),
    "second": Precision(64, 64),
    "second_bias": Precision(8192, 1 << 20),
    "policy": Precision(64, 64),
    "policy_bias": Precision(8192, 1 << 20),
    "output": Precision(SCORE_PER_LOGIT, 8191),
    "direct": Precision(64 * SCORE_PER_LOGIT / TERM_SCALE, 32767),
    "bias": Precision(64 * SCORE_PER_LOGIT, 1 << 22),
}
_ROUNDING = 2
"""Added to the first layer's sums, so that the engine's shift rounds to the nearest."""


class Model:
    """Weights in floating point. `centres` are whole numbers near the means of the terms."""

    def __init__(self, weights: Weights, centres: list[int]) -> None:
        floats = partial(torch.tensor, dtype=torch.float32, device=DEVICE)
        self._centres = floats(centres[: len(weights.terms)])
        whole = self._centred({k: floats(v) for k, v in asdict(weights).items()}, 1)
        self.layers = {k: (v / PRECISIONS[k].one).requires_grad_() for k, v in whole.items()}

    def weights(self) -> Weights:
        """Return the integers that the engine plays with."""
        whole = {k: (v.detach() * PRECISIONS[k].one).round() for k, v in self.layers.items()}
        return Weights(**{k: v.long().tolist() for k, v in self._centred(whole, -1).items()})

    def fit(
        self, batches: Iterable[tuple[Batch, SymmetryTensors]], steps: int, rate: float
    ) -> None:
        """Train on so many batches, at a rate that falls to nothing."""
        optimiser = torch.optim.AdamW(
            self.layers.values(), betas=(0.9, 0.99), weight_decay=DECAY, fused=True
        )
        for step, (batch, symmetry) in enumerate(islice(batches, steps)):
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP, 1 - step / steps)
            value, policy = self.losses(batch, symmetry)
            optimiser.zero_grad()
            torch.autograd.backward(value + POLICY_SHARE * policy)
            optimiser.step()
            for name, (one, limit) in PRECISIONS.items():
                self.layers[name].data.clamp_(-limit / one, limit / one)

    def losses(self, batch: Batch, symmetry: SymmetryTensors) -> tuple[Tensor, Tensor]:
        """Return the cross-entropy of the evaluation, then of the policy, under a symmetry."""
        logits, first = self.forward(batch, symmetry)
        value = functional.binary_cross_entropy_with_logits(logits, batch.targets())
        if not len(symmetry.choices):
            return value, torch.zeros(())
        weights, bias = self._rounded("policy"), self.layers["policy_bias"]
        advice = torch.addmm(bias[symmetry.choices], first, weights[:, symmetry.choices])
        advice = advice * POLICY_GAIN + 50 * (batch.bits("open", advice.shape[1]) - 1)
        made = batch.field("made").long()
        step = functional.cross_entropy(advice[:, :STEPS], made[:, 0])
        return value, step + functional.cross_entropy(advice[:, STEPS:], made[:, 1] - STEPS)

    def forward(self, batch: Batch, symmetry: SymmetryTensors) -> tuple[Tensor, Tensor]:
        """Return the mover's log-odds, and the outputs of the first layer."""
        layers = self.layers
        terms = (batch.field("terms")[:, : len(self._centres)] - self._centres) / TERM_SCALE
        first = (
            terms @ self._rounded("terms")
            + batch.bits("planes", len(symmetry.cells)) @ layers["cells"][symmetry.cells]
            + batch.buckets(len(symmetry.buckets)) @ layers["buckets"][symmetry.buckets]
        )
        first = functional.hardtanh(first, 0, 127 / 128)
        second = torch.addmm(layers["second_bias"], first, self._rounded("second"))
        learnt = functional.hardtanh(second, 0, 1) @ layers["output"]
        return learnt + terms @ layers["direct"] + layers["bias"], first

    def _rounded(self, name: str) -> Tensor:
        """Round an 8-bit layer, letting the gradient pass as if it were not."""
        layer, one = self.layers[name], PRECISIONS[name].one
        return layer + ((layer * one).round() / one - layer).detach()

    def _centred(self, whole: dict[str, Tensor], way: int) -> dict[str, Tensor]:
        """Move the biases to suit centred terms, or back with `way` -1."""
        return whole | {
            "buckets": whole["buckets"] + way * (self._centres @ whole["terms"] - _ROUNDING),
            "bias": whole["bias"] + way * (self._centres @ whole["direct"]),
        }
