"""Checks random positions of each layer against the rules, which share no code with the kernel."""

import random

from game.rules import Side
from game.rules.blocus import BlocusPosition
from tools.sweep.layers import Sweep

SAMPLES = 40


class Audit:
    """A position must be lost just if no legal move leads to one that is."""

    def __init__(self, sweep: Sweep, size: int) -> None:
        self.checked = 0
        self._sweep, self._size, self._chance = sweep, size, random.Random(size)
        self._outer = sum(cell.bit for cell in sweep.outer)
        self._waiting: dict[BlocusPosition, bool] = {}
        """Positions of the next layer, and whether they win by condemning an outer cell."""

    def wrong(self, layer: int) -> list[BlocusPosition]:
        """Return the sampled positions that fail. Call it on each layer in turn."""
        wrong = [
            position
            for position, won in self._waiting.items()
            if self._is_lost(position) == (won or self._wins_within(position, layer))
        ]
        self.checked += len(self._waiting)
        drawn = (self._drawn(layer + 1) for _ in range(SAMPLES * (layer < len(self._sweep.outer))))
        self._waiting = {position: self._wins_within(position, layer) for position in drawn}
        return wrong

    def _drawn(self, layer: int) -> BlocusPosition:
        """Return a random position of a layer."""
        chance, sweep = self._chance, self._sweep
        cells = chance.sample(sweep.outer, layer) + chance.sample(sweep.inner, chance.randint(1, 8))
        mover, foe = chance.sample(cells, 2)
        return BlocusPosition(
            self._size, sum(c.bit for c in cells), (mover.bit, foe.bit), Side.FIRST
        )

    def _wins_within(self, position: BlocusPosition, layer: int) -> bool:
        """Say whether a move leads to a lost position of a layer."""
        afters = map(position.play, position.legal_moves())
        return any(
            self._is_lost(at) for at in afters if (at.tiles & self._outer).bit_count() == layer
        )

    def _is_lost(self, position: BlocusPosition) -> bool:
        """Ask the table."""
        mover = position.pawn(position.side)
        assert mover
        return bool(self._sweep.losses(position.tiles, mover) & position.pawns[position.side.other])
