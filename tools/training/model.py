"""The network in PyTorch. It trains on weights rounded as the engine will hold them."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from game.engine.game_specs import ENGINE_GAMES
from game.engine.search import SCORE_PER_LOGIT
from game.engine.weights import Weights
from tools.training.batches import DEVICE, Batch
from tools.training.recipes import RECIPES, STEPS

WARM_UP = 50
DECAY = 0.02
POLICY_SHARE = 0.05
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
    "patterns": Precision(512, 2047),
    "codes": Precision(256, 511),
    "blocks": Precision(512, 1023),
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


class _RowSum(torch.autograd.Function):  # type: ignore[misc, unused-ignore]
    """Sums some rows of a table for each sample. PyTorch's own gradient is ten times slower."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor) -> Tensor:
        context.rows, context.height = rows, len(table)
        return functional.embedding_bag(rows, table, mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows = context.rows.flatten()
        samples = rows.short().argsort(stable=True).int() // context.rows.shape[1]
        counts = rows.bincount(minlength=context.height)
        starts = (counts.cumsum(0) - counts).int()
        return functional.embedding_bag(
            samples, gradients[0].contiguous(), starts, mode="sum"
        ), None


class Model:
    """Weights in floating point. `means` are near those of the terms."""

    def __init__(self, game: str, weights: Weights, means: list[int]) -> None:
        floats = partial(torch.tensor, dtype=torch.float32, device=DEVICE)
        self._layout = layout = ENGINE_GAMES[game].layout
        self._symmetries = torch.tensor(RECIPES[game].symmetries, device=DEVICE)
        groups = [*layout.patterns, *layout.blocks]
        self._first_rows = floats([group.first_row for group in groups])
        self._places = floats(
            [[group.places.get(bit, 0) for group in groups] for bit in range(len(weights.cells))]
        )
        shared = len(weights.terms) - layout.leads
        self._centres = floats(means[:shared] + [0] * layout.leads)
        self._signs = floats([[1] * shared + [sign] * layout.leads for sign in (1, -1)])
        whole = {k: floats(v) for k, v in asdict(weights).items()}
        whole["terms"] = whole["terms"].view(len(weights.terms), len(weights.buckets[0]))
        whole = self._centred(whole, 1)
        self.layers = {k: (v / PRECISIONS[k].one).requires_grad_() for k, v in whole.items()}

    def weights(self) -> Weights:
        """Return the integers that the engine plays with."""
        whole = {k: (v.detach() * PRECISIONS[k].one).round() for k, v in self.layers.items()}
        return Weights(**{k: v.long().tolist() for k, v in self._centred(whole, -1).items()})

    def fit(self, batches: Iterable[Batch], steps: int, rate: float) -> None:
        """Train on so many batches, at a rate that falls to nothing."""
        optimiser = torch.optim.AdamW(
            self.layers.values(), betas=(0.9, 0.99), weight_decay=DECAY, fused=True
        )
        for step, batch in enumerate(islice(batches, steps)):
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP, 1 - step / steps)
            value, policy = self.losses(batch, step % len(self._symmetries))
            optimiser.zero_grad()
            torch.autograd.backward(value + POLICY_SHARE * policy)
            optimiser.step()
            for name, (one, limit) in PRECISIONS.items():
                self.layers[name].data.clamp_(-limit / one, limit / one)

    def losses(self, batch: Batch, symmetry: int = 0) -> tuple[Tensor, Tensor]:
        """Return the cross-entropy of the evaluation, then of the policy, under a symmetry."""
        logits, first = self.forward(batch, symmetry)
        value = functional.binary_cross_entropy_with_logits(logits, batch.targets())
        if not len(self.layers["policy_bias"]):
            return value, torch.zeros(())
        advice = torch.addmm(self.layers["policy_bias"], first, self._rounded("policy"))
        advice = advice * POLICY_GAIN + 50 * (batch.bits("open", advice.shape[1]) - 1)
        made = batch.field("made").long()
        step = functional.cross_entropy(advice[:, :STEPS], made[:, 0])
        return value, step + functional.cross_entropy(advice[:, STEPS:], made[:, 1] - STEPS)

    def forward(self, batch: Batch, symmetry: int = 0) -> tuple[Tensor, Tensor]:
        """Return the mover's log-odds, and the outputs of the first layer."""
        layers, views = self.layers, self._layout.views
        terms = (batch.terms(len(self._centres)) - self._centres) / TERM_SCALE
        buckets = batch.buckets(len(layers["buckets"]))
        # The views' sums lie side by side, each with its own signs for the terms.
        by_term = (self._rounded("terms")[:, None] * self._signs.T[:, :views, None]).flatten(1)
        first = torch.cat([buckets, terms], 1) @ torch.cat(
            [layers["buckets"].repeat(1, views), by_term]
        )
        first = functional.hardtanh(first + self._view_inputs(batch, symmetry), 0, 127 / 128)
        second = torch.addmm(layers["second_bias"], first, self._rounded("second"))
        learnt = functional.hardtanh(second, 0, 1) @ layers["output"]
        return learnt + terms @ layers["direct"] + buckets @ layers["bias"], first

    def _view_inputs(self, batch: Batch, symmetry: int) -> Tensor:
        """Return what the cells and their patterns add to the first layer."""
        layers, turned = self.layers, self._symmetries[symmetry]
        bits = batch.bits("planes", len(turned) * self._layout.views).view(-1, len(turned))
        rows = torch.addmm(self._first_rows, bits, self._places[turned]).int()
        patterns, blocks = rows.tensor_split([len(self._layout.patterns)], 1)
        sums: Tensor = _RowSum.apply(layers["patterns"], patterns.contiguous())
        if not self._layout.blocks:
            return torch.cat([bits @ layers["cells"][turned], sums], 1)
        codes = _RowSum.apply(layers["codes"], blocks.reshape(-1, 1)).view(len(bits), -1)
        sums = sums.addmm(bits, layers["cells"][turned]).addmm_(codes, layers["blocks"])
        return sums.view(len(batch.rows), -1)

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
