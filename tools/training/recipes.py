"""The training settings of each game."""

from typing import NamedTuple

from game.engine.features.abalone import plane_of
from game.rules import Cell
from game.rules.abalone.geometry import SYMMETRIES

PLANE = 64
STEPS = 9
"""Blocus's policy rates the square of steps, then the cells around the opponent."""


class Recipe(NamedTuple):
    """One game's settings for self-play and fitting."""

    variants: list[str]
    """The start positions, drawn at random. Repeat one to have it played more often."""
    head_starts: list[int]
    """The score that both sides begin with, drawn in the same way."""
    random_plies: range
    """How many of the first moves are detours: any move, rather than the best."""
    random_share: float
    """The share of later moves that are detours, since a search meets bad moves too."""
    most_plies: int
    nodes: int
    """A search ends with the depth that passes this many."""
    root_moves: int
    """A search considers this many of the likeliest moves."""
    shard_games: int
    resignation: int
    """The score that ends a test game."""
    td_lambda: float
    """The share of a position's target that comes from the next position's target (TD-λ)."""
    symmetries: list[list[int]]
    """Where each bit of a view goes when the board is turned."""


def _abalone_symmetries() -> list[list[int]]:
    """Return the hexagon's twelve symmetries."""

    def index(cell: Cell) -> int:
        return plane_of(cell.bit).bit_length() - 1

    symmetries = []
    for symmetry in SYMMETRIES:
        images = list(range(PLANE))
        for cell, image in symmetry.items():
            images[index(cell)] = index(image)
        symmetries.append(images + [PLANE + i for i in images])
    return symmetries


RECIPES = {
    "blocus": Recipe(
        variants=list("7777899999"),
        head_starts=[0],
        random_plies=range(2, 7),
        random_share=0.1,
        most_plies=82,
        nodes=150,
        root_moves=12,
        shard_games=500,
        resignation=800,
        td_lambda=0.85,
        symmetries=[list(range(PLANE))],  # The features already absorb them.
    ),
    "abalone": Recipe(
        variants=["belgian"] * 8
        + ["standard"] * 3
        + ["german_daisy", "dutch_daisy", "swiss_daisy"]
        + ["alien", "the_wall", "domination", "infiltration"],
        head_starts=[0, 0, 0, 0, 3],
        random_plies=range(4, 10),
        random_share=0.06,
        most_plies=300,
        nodes=1000,
        root_moves=99,
        shard_games=100,
        resignation=450,
        td_lambda=0.9,
        symmetries=_abalone_symmetries(),
    ),
}
