"""An Abalone move by hand. One's own marbles select; an empty or enemy cell moves."""

import contextlib
from collections import Counter
from itertools import chain

from game.rules import Cell, IllegalMoveError, Move, Refusal
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, WAYS, way_along
from game.rules.abalone.moves import Shape, line_between

Selection = tuple[Cell, ...]
"""Up to three marbles in a line, lowest first."""


class AbaloneGesture:
    """The selection of the side to move."""

    def __init__(self, position: AbalonePosition) -> None:
        self.position = position
        self._grabbed: Cell | None = None
        self._carrying = False
        """Whether the drag began on two or three marbles that were selected already."""
        self.select(())

    def select(self, selection: Selection) -> None:
        """Change the selection."""
        self.selection = selection
        self.choices: tuple[Move, ...] = ()
        """The two moves that the last cell could mean, while the player has to pick."""

    def is_own(self, cell: Cell) -> bool:
        """Say whether a marble of the mover's is on a cell."""
        return bool(self.position.marbles[self.position.side] & cell.bit)

    def targets(self) -> dict[Cell, Move]:
        """Return the selection's legal moves, each by the cell that means it and no other."""
        reaches = {way: self._reach(way) for way in WAYS} if self.selection else {}
        claims, targets = Counter(chain(*reaches.values())), {}
        for way, cells in reaches.items():
            with contextlib.suppress(IllegalMoveError):
                targets[min(cells, key=claims.__getitem__)] = self._towards(way)
        return targets

    def selection_with(self, cell: Cell) -> Selection:
        """Return the selection after a click on a marble: shorter, longer, or that one alone."""
        if cell in self.selection[:1] + self.selection[-1:]:
            return tuple(marble for marble in self.selection if marble != cell)
        if not self.selection or cell in self.selection:
            return (cell,)
        marbles = sorted((*self.selection, cell))
        line = self._line(marbles[0], marbles[-1])
        return line if set(marbles) <= set(line) else (cell,)

    def moves_to(self, cell: Cell) -> tuple[Move, ...]:
        """Return the one or two moves that a cell could mean, or raise `IllegalMoveError`."""
        if not self.selection:
            raise IllegalMoveError(Refusal.NOT_YOUR_MARBLE)
        moves, refusal = [], Refusal.ONE_CELL_ONLY
        for way in WAYS:
            if cell in self._reach(way):
                try:
                    moves.append(self._towards(way))
                except IllegalMoveError as error:
                    refusal = error.refusal
        if not moves:
            raise IllegalMoveError(refusal)
        return tuple(moves)

    def click(self, cell: Cell) -> Move | None:
        """Return the move that a click completes, if any, or raise `IllegalMoveError`."""
        if self.is_own(cell):
            self.select(self.selection_with(cell))
            return None
        return self._decide(self.moves_to(cell))

    def grab(self, cell: Cell) -> bool:
        """Start dragging from a cell, if a marble of the mover's is there."""
        if not self.is_own(cell):
            return False
        self._grabbed = cell
        self._carrying = cell in self.selection and len(self.selection) > 1
        self.select(self.selection if self._carrying else (cell,))
        return True

    def sweep(self, cell: Cell) -> None:
        """Drag over a cell, which selects the line from the marble that was grabbed."""
        if not (self._carrying and cell in self.selection):
            self._select_up_to(cell)

    def moves_dropping(self, cell: Cell) -> tuple[Move, ...]:
        """Return what ending the drag on a cell could mean, or raise `IllegalMoveError`."""
        assert self._grabbed
        if self.is_own(cell):
            return ()
        if not cell.bit & BOARD:  # A push may be dragged over the edge. Else the drag is given up.
            with contextlib.suppress(IllegalMoveError):
                return self.moves_to(cell)
            return ()
        if self._carrying and (way := self._grabbed.way_to(cell)) in WAYS:
            return (self._towards(way),)  # The marble in hand says which way they all go.
        return self.moves_to(cell)

    def drop(self, cell: Cell) -> Move | None:
        """Return the move that a drag completes, if any, or raise `IllegalMoveError`."""
        moves = self.moves_dropping(cell)
        if cell != self._grabbed:
            self._select_up_to(cell)
        return self._decide(moves)

    def _decide(self, moves: tuple[Move, ...]) -> Move | None:
        """Return a move that stands alone. Between two, the player will pick."""
        self.choices = moves if len(moves) > 1 else ()
        return moves[0] if len(moves) == 1 else None

    def _select_up_to(self, cell: Cell) -> None:
        """Select from the grabbed marble to a cell, if that is a line that may move."""
        assert self._grabbed
        if line := self._line(self._grabbed, cell):
            self.select(line)
            self._carrying = False

    def _line(self, one: Cell, other: Cell) -> Selection:
        """Return the mover's line of up to three marbles with these ends, or nothing."""
        with contextlib.suppress(IllegalMoveError):
            line = (one,) if one == other else line_between(one, other)
            if all(map(self.is_own, line)):
                return line
        return ()

    def _shape(self, way: Cell) -> Shape:
        """Return the selection's move along a way, legal or not."""
        low, high = self.selection[0], self.selection[-1]
        if way == way_along(low, high):
            return Shape((low,), way)
        return Shape((high,) if way == way_along(high, low) else self.selection, way)

    def _towards(self, way: Cell) -> Move:
        """Return the selection's move along a way, or raise `IllegalMoveError`."""
        shape = self._shape(way)
        if not all(marble.shifted(way).bit & BOARD for marble in shape.marbles):
            raise IllegalMoveError(Refusal.OWN_MARBLE_OFF)
        self.position.play(shape.move)
        return shape.move

    def _reach(self, way: Cell) -> list[Cell]:
        """Return the cells that stand for a way: the landings, or all that lies in a push."""
        shape = self._shape(way)
        cells = [marble.shifted(way) for marble in shape.marbles]
        if not shape.broadside:
            while self.is_own(cells[0]):
                cells[0] = cells[0].shifted(way)
            while self.position.owner(cells[-1]) == self.position.side.other:
                cells.append(cells[-1].shifted(way))
        return cells
