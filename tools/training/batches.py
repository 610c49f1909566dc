"""Samples as tensors, kept and unpacked on a GPU if there is one."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.samples import SAMPLE, Samples

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

_FIELDS = {
    name: slice(start, start + kind.itemsize)
    for name, (kind, start, *_) in (SAMPLE.fields or {}).items()
}
_BITS = (torch.arange(256)[:, None] >> torch.arange(8) & 1).float().to(DEVICE)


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

    def terms(self, count: int) -> Tensor:
        """Return the first terms."""
        return self.field("terms")[:, :count].view(torch.int8)

    def buckets(self, count: int) -> Tensor:
        """Return a row for each sample, with a 1 for its bucket."""
        return (
            self.field("bucket").view(torch.int16) == torch.arange(count, device=DEVICE)
        ).float()

    def targets(self) -> Tensor:
        """Return the chances that the network should give."""
        return self.field("target").view(torch.float32)[:, 0]


def random_batches(sources: list[tuple[Samples, int]]) -> Iterator[Batch]:
    """Yield random batches without end, with so many samples from each source."""
    tables = [(Batch.of(samples).rows, (count,)) for samples, count in sources]
    chance = torch.Generator(DEVICE).manual_seed(len(sources[0][0]))
    while True:
        parts = [
            rows.index_select(0, torch.randint(len(rows), count, generator=chance, device=DEVICE))
            for rows, count in tables
        ]
        yield Batch(torch.cat(parts))
