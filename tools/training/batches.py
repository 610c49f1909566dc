"""Samples as tensors, kept and unpacked on a GPU if there is one."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.recipes import Symmetry
from tools.training.samples import SAMPLE, Samples

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

_FIELDS = {
    name: slice(start, start + kind.itemsize)
    for name, (kind, start, *_) in (SAMPLE.fields or {}).items()
}
_BITS = (torch.arange(256)[:, None] >> torch.arange(8) & 1).float().to(DEVICE)


class SymmetryTensors(NamedTuple):
    """A `Symmetry`, as tensors."""

    buckets: Tensor
    cells: Tensor
    choices: Tensor

    @classmethod
    def of(cls, symmetry: Symmetry) -> Self:
        """Convert a symmetry."""
        return cls(*(torch.tensor(part, dtype=torch.long, device=DEVICE) for part in symmetry))


class Batch(NamedTuple):
    """Some samples, each as a row of its bytes."""

    rows: Tensor

    @classmethod
    def of(cls, samples: Samples) -> Self:
        """Convert samples."""
        return cls(torch.from_numpy(samples.view(np.uint8)).view(len(samples), -1).to(DEVICE))

    def field(self, name: str) -> Tensor:
        """Return the bytes of one field."""
        return self.rows[:, _FIELDS[name]]

    def bits(self, name: str, count: int) -> Tensor:
        """Return a field's first bits."""
        used = self.field(name)[:, : (count + 7) // 8]
        return functional.embedding(used.long(), _BITS).flatten(1)[:, :count]

    def buckets(self, count: int) -> Tensor:
        """Return a row for each sample, with a 1 for its bucket."""
        return (
            self.field("bucket").view(torch.int32) == torch.arange(count, device=DEVICE)
        ).float()

    def targets(self) -> Tensor:
        """Return the chances that the network should give."""
        return self.field("target").view(torch.float32)[:, 0]


def random_batches(
    sources: list[Samples], symmetries: list[Symmetry], size: int
) -> Iterator[tuple[Batch, SymmetryTensors]]:
    """Yield random batches without end, each with the next symmetry. The sources share equally."""
    tables, share = [Batch.of(samples).rows for samples in sources], (size // len(sources),)
    chance = torch.Generator(DEVICE).manual_seed(len(sources[0]))
    for symmetry in cycle(map(SymmetryTensors.of, symmetries)):
        parts = [
            rows.index_select(0, torch.randint(len(rows), share, generator=chance, device=DEVICE))
            for rows in tables
        ]
        yield Batch(torch.cat(parts)), symmetry
