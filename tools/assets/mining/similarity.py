"""Tells when two puzzles are too alike for both to be offered, however their boards are turned."""

from collections.abc import Hashable
from typing import NamedTuple

from game.career.puzzles.puzzle import Puzzle
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import CELLS, distance
from game.rules.blocus import BlocusPosition, rows
from game.rules.cell import cells_of
from game.rules.symmetry import mapped
from tools.assets.mining.marbles import key_marbles

NEAR = 1 / 7
"""Boards are alike when no more than this share of their cells differ."""
MOST_NEAR_CELLS = {BlocusPosition.game: 3, AbalonePosition.game: 8}


class Fingerprint(NamedTuple):
    """The parts of a puzzle that are compared with other puzzles."""

    cells: int
    near: int
    images: tuple[tuple[int, int, int], ...]
    """The board's bitboards in every symmetry and with the colours swapped, itself first."""
    scene: Hashable
    """The cells where the solution happens, which another puzzle may show on another board."""

    def matches(self, other: "Fingerprint") -> bool:
        """Say whether two puzzles of a game are near-duplicates."""
        one, two, holes = other.images[0]
        return self.scene == other.scene or (
            self.cells == other.cells
            and any(
                (a ^ one | b ^ two | c ^ holes).bit_count() <= self.near for a, b, c in self.images
            )
        )


def fingerprint(puzzle: Puzzle) -> Fingerprint:
    """Describe a puzzle for comparing."""
    position = puzzle.position
    if isinstance(position, BlocusPosition):
        cells = [cell for row in rows(position.size) for cell in row]
        layers, scene = (*position.pawns, position.tiles), _blocus_scene(position)
    else:
        assert isinstance(position, AbalonePosition)
        cells, layers, scene = CELLS, (*position.marbles, 0), _abalone_scene(puzzle, position)
    images = []
    for image in position.symmetries:
        one, two, tiles = (mapped(layer, image) for layer in layers)
        images += [(one, two, tiles), (two, one, tiles)]
    near = min(int(NEAR * len(cells)), MOST_NEAR_CELLS[position.game])
    return Fingerprint(len(cells), near, tuple(images), (puzzle.objective, puzzle.turns, scene))


def _blocus_scene(position: BlocusPosition) -> Hashable:
    """Return the pawns and their exits, relative to the losing pawn. Edges count as condemned."""
    own, foe = position.pawn(position.side), position.pawn(position.side.other)
    assert own
    assert foe
    exits = list(cells_of(position.exits(position.side) | position.exits(position.side.other)))
    return min(
        (image[foe].way_to(image[own]), *sorted(image[foe].way_to(image[c]) for c in exits))
        for image in position.symmetries
    )


def _abalone_scene(puzzle: Puzzle, position: AbalonePosition) -> Hashable:
    """Return the marbles within two cells of one that is at stake, and where that one is."""
    own, foes = (position.marbles[side] for side in (position.side, position.side.other))
    return min(
        (image[centre], *sorted((image[cell], bool(cell.bit & own)) for cell in around))
        for centre in key_marbles(puzzle)
        for around in [[c for c in cells_of(own | foes) if distance(c, centre) <= 2]]
        for image in position.symmetries
    )
