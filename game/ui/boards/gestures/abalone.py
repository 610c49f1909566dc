"""An Abalone move by clicks: select one to three marbles, then choose one of their arrows."""

import contextlib
from typing import NamedTuple

from game.rules import Cell, IllegalMoveError, Move, Refusal
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import LONGEST_LINE, WAYS, distance, way_along
from game.rules.abalone.moves import line_between

Selection = tuple[Cell, ...]
"""Marbles in a line, lowest first."""


class Arrow(NamedTuple):
    """A move that the selection can make."""

    way: Cell
    move: Move


class AbaloneGesture:
    """The selection of the side to move."""

    def __init__(self, position: AbalonePosition) -> None:
        self.position = position
        self.selection: Selection = ()

    def arrows(self) -> dict[Cell, Arrow]:
        """Return the selection's legal moves, by the cell that shows each."""
        arrows = {}
        for cell, way in self._spots().items():
            with contextlib.suppress(IllegalMoveError):
                arrows[cell] = Arrow(way, self.move_towards(way))
        return arrows

    def move_towards(self, way: Cell) -> Move:
        """Return the selection's move along a way, or raise `IllegalMoveError`."""
        low, high = self.selection[0], self.selection[-1]
        marbles = self.selection
        if way == way_along(low, high):
            marbles = (low,)
        elif way == way_along(high, low):
            marbles = (high,)
        cells = (marbles[0], *marbles[1:][-1:], marbles[0].shifted(way))
        move = self.position.read_move(cells, "aba-pro")
        self.position.play(move)
        return move

    def intent(self, cell: Cell, *, on_arrow: bool) -> Move | Selection:
        """Say what a click would do: play a move or select marbles. Hovering shows just this.

        A friendly marble shares its cell with an arrow, so it matters which is under the pointer.
        """
        if self.position.owner(cell) == self.position.side:
            arrow = self.arrows().get(cell)
            return arrow.move if arrow and on_arrow else self._selection_with(cell)
        if not self.selection:
            raise IllegalMoveError(Refusal.NOT_YOUR_MARBLE)
        if way := self._spots().get(cell):
            return self.move_towards(way)
        beside = any(distance(cell, marble) == 1 for marble in self.selection)
        raise IllegalMoveError(Refusal.AMBIGUOUS_WAY if beside else Refusal.ONE_CELL_ONLY)

    def click(self, cell: Cell, *, on_arrow: bool) -> Move | None:
        """Return the move that a click completes, if any, or raise `IllegalMoveError`."""
        intent = self.intent(cell, on_arrow=on_arrow)
        if isinstance(intent, str):
            return intent
        # A click meant to push a line that cannot move selects, but deserves the reason too.
        way = self._spots().get(cell) if on_arrow else None
        try:
            if way:
                self.move_towards(way)
        finally:
            self.selection = intent
        return None

    def grab(self, cell: Cell) -> bool:
        """Start dragging from a cell, if a marble of the mover's is there."""
        if self.position.owner(cell) != self.position.side:
            return False
        if cell not in self.selection:
            self.selection = (cell,)
        return True

    def _spots(self) -> dict[Cell, Cell]:
        """Return the way that each cell around the selection stands for.

        It is where the foremost marble lands, so the six cells are all different.
        """
        spots = {}
        for way in WAYS if self.selection else ():
            landings = (marble.shifted(way) for marble in self.selection)
            spots[max(landings, key=lambda c: sum(distance(c, m) for m in self.selection))] = way
        return spots

    def _selection_with(self, cell: Cell) -> Selection:
        """Return the selection after a click on a marble: one fewer, one more, or it alone."""
        if cell in self.selection:
            rest = tuple(marble for marble in self.selection if marble != cell)
            return rest if len(rest) < 2 or distance(*rest) == 1 else (cell,)
        line = tuple(sorted((*self.selection, cell)))
        with contextlib.suppress(IllegalMoveError):
            if len(line) <= LONGEST_LINE and line_between(line[0], line[-1]) == line:
                return line
        return (cell,)
