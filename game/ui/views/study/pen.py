"""Drawing arrows and circles on the board."""

from arcade import key

from game.app.study.commands import Draw
from game.records.commands import Drawing
from game.rules import Cell
from game.ui.art import theme
from game.ui.boards.advice import paint_arrow, paint_circle
from game.ui.render.canvas import Canvas
from game.ui.views.study.base import StudyScreen


class Pen:
    """A stroke that ends where it began is a circle. Drawing the same again erases it."""

    def __init__(self, screen: StudyScreen) -> None:
        self.colour: str | None = None
        """While there is one, the left button and the keys draw instead of moving."""
        self._screen = screen
        self._stroke: tuple[str, Cell] | None = None

    @property
    def down(self) -> bool:
        """Whether a stroke has begun."""
        return self._stroke is not None

    def choose(self, colour: str | None) -> None:
        """Choose a colour to draw with. Choosing it again, or None, stops drawing."""
        self.colour, self._stroke = None if colour == self.colour else colour, None
        self._screen.board.take_back()

    def press(self, cell: Cell | None, modifiers: int = 0) -> None:
        """Begin a stroke. Shift makes it red, Alt blue, and both yellow."""
        held = bool(modifiers & key.MOD_SHIFT) + 2 * bool(modifiers & key.MOD_ALT)
        self._stroke = cell and ((self.colour or "G", "R", "B", "Y")[held], cell)

    def release(self, cell: Cell | None) -> None:
        """End the stroke, which is dropped if it ends off the board."""
        stroke, self._stroke = self._stroke, None
        if stroke and cell:
            self._screen.send(Draw(Drawing(*stroke, cell)))

    def paint(self, canvas: Canvas, pointed: Cell | None) -> None:
        """Paint what is drawn on this position, and the unfinished stroke."""
        board, drawn = self._screen.board, list(self._screen.state.drawings)
        if self._stroke:
            drawn.append(Drawing(*self._stroke, pointed or self._stroke[1]))
        for colour, origin, target in dict.fromkeys(drawn):
            if origin not in board.cells or target not in board.cells:
                continue
            if origin == target:
                paint_circle(canvas, board, origin, theme.PENS[colour])
            else:
                paint_arrow(canvas, board, origin, target, theme.PENS[colour])
