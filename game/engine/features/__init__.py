"""The evaluation's inputs for each game. The extension computes the same numbers."""

from typing import NamedTuple


class Features(NamedTuple):
    """A position as the evaluation's input, from the point of view of the side to move."""

    terms: list[int]
    """Counts between -128 and 128, such as exits or territory."""
    views: list[int]
    """Cells, a bit each. Every view goes through the same first layer."""
    bucket: int
    """Selects the biases."""


class Group(NamedTuple):
    """Some cells of a view, whose pattern selects a row of weights."""

    first_row: int
    places: dict[int, int]
    """What each bit of the view adds to the number of the row."""


class Layout(NamedTuple):
    """How the first layer reads a game's features."""

    patterns: list[Group]
    """These select rows of `Weights.patterns`."""
    blocks: list[Group]
    """These select rows of `Weights.codes`."""
    views: int = 1
    leads: int = 0
    """How many of the last terms change sign in the second view."""
