"""Where the cells of a Blocus board are on screen, and how its static parts are painted."""

from typing import NamedTuple

from pyglet.math import Vec2

from game.rules import Cell, Side
from game.rules.cell import cells_of
from game.ui.art import pieces, theme
from game.ui.render.atlas import Picture
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas, cached_paint

COORDINATES = 26
"""The room that the letters and the digits take."""
_TILE = 0.91


class Grid(NamedTuple):
    """The board's top left corner, the distance between two cells, and the cells on a side."""

    corner: Vec2
    pitch: float
    size: int

    def centre_of(self, cell: Cell | Vec2) -> Vec2:
        """Return the middle of a tile's face."""
        (x, y), pitch, size = self
        across, down = cell[0] + 0.5, size - cell[1] - 0.5 - pieces.TILE_DEPTH / 2
        return Vec2(x + across * pitch, y + down * pitch)

    def in_cells(self, point: Vec2) -> Vec2:
        """Convert a point to a place on the board, whose whole numbers are the cells' centres."""
        across, down = (point - self.corner) / self.pitch
        return Vec2(across - 0.5, self.size - down - 0.5)

    def tile_box(self, cell: Cell) -> Box:
        """Return the place of a whole tile, its front edge included."""
        (x, y), side = self.centre_of(cell), self.pitch * _TILE
        return Box(x - side / 2, y - side / 2 + self.pitch * pieces.TILE_DEPTH / 2, side, side)


@cached_paint
def paint_row(
    canvas: Canvas,
    grid: Grid,
    row: tuple[Cell, ...],
    holes: int,
    lit: int,
    owners: tuple[Side | None, ...],
) -> None:
    """Paint a row's tiles and holes. A tile takes some of its owner's colour."""
    for cell, owner in zip(row, owners, strict=True):
        box = grid.tile_box(cell)
        if cell.bit & holes:
            canvas.picture(pieces.hole, box)
        else:
            colour = theme.TILE_LIT if cell.bit & lit else theme.TILE
            colour = colour if owner is None else theme.mix(colour, theme.PAWNS[owner], 0.24)
            canvas.picture(pieces.tile, box, colour)


@cached_paint
def paint_markers(
    canvas: Canvas,
    grid: Grid,
    cells: int,
    marker: Picture,
    share: float,
    tint: theme.Colour,
    alpha: float,
) -> None:
    """Paint a marker on each cell of a bitboard. `share` is its width, in cells."""
    for cell in cells_of(cells):
        canvas.picture_at(marker, grid.centre_of(cell), share * grid.pitch, tint=tint, alpha=alpha)


@cached_paint
def paint_coordinates(canvas: Canvas, grid: Grid) -> None:
    """Paint the letters below the board and the digits to its left."""
    out = grid.pitch / 2 + COORDINATES / 2
    for index in range(grid.size):
        letter, digit = list(str(Cell(index, index)))
        for text, centre in (
            (letter, grid.centre_of(Cell(index, 0)) + Vec2(0, out + 2)),
            (digit, grid.centre_of(Cell(0, index)) - Vec2(out, 0)),
        ):
            canvas.text(text, Box.around(centre, 20, 20), theme.SMALL, theme.MUTED, "centre")
