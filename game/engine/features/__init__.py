"""The evaluation's inputs for each game. The extension computes the same numbers."""

from typing import NamedTuple


class Features(NamedTuple):
    """A position as the evaluation's input, from the point of view of the side to move."""

    terms: list[int]
    """Counts below 128, such as territory or cohesion."""
    planes: list[int]
    """64-bit words, with one bit for each cell."""
    bucket: int
    """Selects the bias of the network's first layer."""
