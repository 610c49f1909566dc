"""Where the cells of the Abalone board are on screen."""

import math
from typing import NamedTuple

from pyglet.math import Vec2

from game.rules import Cell
from game.rules.abalone.geometry import CENTRE, RADIUS, WAYS

MARBLE = 0.86
"""A marble's width, in cells."""
_ROW_HEIGHT = math.sqrt(3) / 2


class Hexagon(NamedTuple):
    """The board's centre, the distance between two cells, and whether it is turned round."""

    centre: Vec2
    pitch: float
    turned: bool

    def along(self, way: Cell) -> Vec2:
        """Return the offset on screen of an offset in cells."""
        return self.centre_of(CENTRE.shifted(way)) - self.centre

    def centre_of(self, cell: Cell) -> Vec2:
        """Return where a cell is, on the board or off it."""
        (x, y), pitch = self.centre, -self.pitch if self.turned else self.pitch
        rows, diagonals = cell[0] - RADIUS, cell[1] - RADIUS
        return Vec2(x + (diagonals - rows / 2) * pitch, y - rows * _ROW_HEIGHT * pitch)

    def cell_at(self, point: Vec2) -> Cell:
        """Return the nearest cell to a point, on the board or off it."""
        across, down = (point - self.centre) / (-self.pitch if self.turned else self.pitch)
        row = -down / _ROW_HEIGHT
        guess = Cell(RADIUS + round(row), RADIUS + round(across + row / 2))
        around = (guess, *map(guess.shifted, WAYS))
        return min(around, key=lambda cell: self.centre_of(cell).distance(point))

    def angle_of(self, way: Cell) -> float:
        """Return a direction's angle on screen, in degrees clockwise from the right."""
        return math.degrees(self.along(way).heading())
