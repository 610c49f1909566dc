"""A Blocus turn in two clicks: the step, which can be taken back, then the condemnation."""

from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition


class BlocusGesture:
    """The half-made turn of the side to move."""

    def __init__(self, position: BlocusPosition) -> None:
        self.position = position
        self.step: Cell | None = None

    @property
    def pawn(self) -> Cell | None:
        """Where the mover's pawn stands for now."""
        return self.step or self.position.pawn(self.position.side)

    @property
    def targets(self) -> int:
        """The bitboard of the cells that the next click may choose."""
        position = self.position
        if self.step:
            return position.tiles & ~self.step.bit & ~position.pawns[position.side.other]
        return position.exits(position.side)

    def click(self, cell: Cell) -> Move | None:
        """Return the move that a click completes, if any, or raise `IllegalMoveError`."""
        if cell == self.pawn:
            self.step = None
            return None
        if self.step:
            move = f"{self.step}/{cell}"
            self.position.play(move)
            return move
        self.position.check_step(cell)
        if self.position.placing:
            return str(cell)
        self.step = cell
        return None

    def drop(self, cell: Cell) -> None:
        """Put the dragged pawn down. On the cell that it came from, the step is taken back."""
        if cell == self.position.pawn(self.position.side):
            self.step = None
        else:
            self.position.check_step(cell)
            self.step = cell
