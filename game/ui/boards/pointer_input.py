"""Turns presses, drags and releases of the pointer into a board's clicks and drops."""

from pyglet.math import Vec2

from game.rules import Move
from game.ui.art import theme
from game.ui.boards.base import Board


class PointerInput:
    """Tracks one press. Like the board, it raises `IllegalMoveError` for a refused move."""

    def __init__(self) -> None:
        self._start: Vec2 | None = None
        self._double = False

    def press(self, point: Vec2, *, double: bool) -> None:
        """Start a press. The second of a double click is ignored, as it would undo the first."""
        self._start, self._double = point, double

    def drag(self, board: Board, point: Vec2) -> None:
        """Pick a piece up once the pointer has moved far enough, and carry it."""
        start = self._start
        if start and not board.dragging and point.distance(start) > theme.DRAG_THRESHOLD:
            board.dragging = board.grab(start, point)
        if board.dragging:
            board.carry(point)

    def release(self, board: Board, point: Vec2) -> Move | None:
        """End the press, and return the move that it completes."""
        start, dragging = self._start, board.dragging
        self.cancel(board)
        if start and dragging:
            return board.drop(point)
        if start and not self._double and point.distance(start) < theme.CLICK_SLIP:
            return board.click(start)
        return None

    def cancel(self, board: Board) -> None:
        """Forget the press."""
        self._start, board.dragging = None, False
