"""Setting a Blocus position up."""

from dataclasses import replace
from typing import cast

from game.i18n import _
from game.rules import Cell, Side
from game.rules.blocus import BLOCUS, BlocusPosition
from game.study.editor.draft import Brush, Draft


class BlocusDraft(Draft):
    """A draft with two pawns and any condemned cells."""

    def __init__(self, position: BlocusPosition) -> None:
        self.position: BlocusPosition = position

    def brush_name(self) -> str:
        return _("Condemned")

    def variant(self) -> str:
        return str(self.position.size)

    def holds(self, cell: Cell, brush: Brush) -> bool:
        return bool(
            cell.bit & (~self.position.tiles if brush is None else self.position.pawns[brush])
        )

    def paint(self, cell: Cell, brush: Brush, *, erase: bool) -> None:
        if erase and not self.holds(cell, brush):
            return
        old, bit = self.position, cell.bit
        first, second = (bit if s == brush and not erase else old.pawns[s] & ~bit for s in Side)
        tiles = old.tiles & ~bit if brush is None and not erase else old.tiles | bit
        self.position = replace(old, tiles=tiles, pawns=(first, second))

    def clear(self) -> None:
        self.position = cast(BlocusPosition, BLOCUS.starts[self.variant()])

    def set_side(self, side: Side) -> None:
        self.position = replace(self.position, side=side)
