"""How each game's weights are made."""

from itertools import product
from typing import NamedTuple

from game.engine.features.blocus import FAR, WINDOW
from game.rules import Cell
from game.rules.abalone.geometry import CELLS, RADIUS


class Symmetry(NamedTuple):
    """Where each cell and each bucket goes when the board is turned or mirrored."""

    cells: list[int]
    buckets: list[int]


class Round(NamedTuple):
    """One round of self-play with the last weights, then of fitting."""

    games: int
    nodes: int
    epochs: int
    memory: int
    """How many rounds of games it fits, counting back from its own."""


class Recipe(NamedTuple):
    """Everything that decides a game's weights."""

    variants: list[str]
    """Drawn at random, so a repeated one is played more."""
    first_guess: list[int]
    """Points for each term, which the first round plays with."""
    symmetries: list[Symmetry]
    random_opening: int
    random_share: float
    """The share of later moves played at random: a search meets bad moves too."""
    foresight: float
    """How much of a position's target comes from the next one's, rather than its own search."""
    rounds: list[Round]


def _blocus_symmetries() -> list[Symmetry]:
    """Return the identity and the transposition. The features already absorb the mirrors."""
    window, far = range(WINDOW), range(FAR + 1)
    transposed = Symmetry(
        [(pawn * WINDOW + j) * WINDOW + i for pawn, i, j in product((0, 1), window, window)],
        [j * len(far) + i for i, j in product(far, far)],
    )
    return [Symmetry(sorted(transposed.cells), sorted(transposed.buckets)), transposed]


def _abalone_symmetries() -> list[Symmetry]:
    """Return the hexagon's twelve symmetries."""

    def image(cell: Cell, turns: int, mirrored: bool) -> int:
        row, diagonal = cell.letter - RADIUS, cell.digit - RADIUS
        if cell in CELLS:
            row, diagonal = (diagonal, row) if mirrored else (row, diagonal)
            for _ in range(turns):
                row, diagonal = diagonal, diagonal - row
        return 9 * (row + RADIUS) + diagonal + RADIUS

    grid = [Cell(*cell) for cell in product(range(9), repeat=2)]
    return [
        Symmetry([81 * side + image(c, *how) for side in (0, 1) for c in grid], list(range(36)))
        for how in product(range(6), (False, True))
    ]


_ABALONE_SIDE = [60, 10, -10, 5, 2, -8, 0, 4, 15]

RECIPES = {
    "blocus": Recipe(
        variants=["5", "6", "7", "7", "7", "8", "9", "9", "9"],
        first_guess=[40, -40, 12, -12, 4, -4, 0, 0],
        symmetries=_blocus_symmetries(),
        random_opening=3,
        random_share=0.12,
        foresight=0.7,
        rounds=[
            Round(10_000, 1000, 12, 1),
            Round(20_000, 1500, 12, 2),
            Round(40_000, 2000, 16, 2),
            Round(70_000, 3000, 30, 2),
        ],
    ),
    "abalone": Recipe(
        variants=["belgian"] * 8
        + ["standard", "standard", "german_daisy", "dutch_daisy"]
        + ["swiss_daisy", "alien", "the_wall", "domination", "infiltration"],
        first_guess=[*_ABALONE_SIDE, *(-points for points in _ABALONE_SIDE)],
        symmetries=_abalone_symmetries(),
        random_opening=6,
        random_share=0.04,
        foresight=0.9,
        rounds=[Round(2000, 1500, 12, 1), Round(4000, 2000, 12, 2), Round(8000, 2000, 16, 2)],
    ),
}
