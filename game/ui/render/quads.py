"""Turns a picture's place into triangles, of the cheapest kind that shows it.

A software renderer is quickest at a plain colour, then at copying a picture as it is, then at
tinting one, and slowest at filtering one.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise, product
from struct import Struct
from typing import NamedTuple

from game.ui.art.theme import WHITE
from game.ui.render.atlas import SizedPicture

Region = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

LAYOUT = "2f 2f 4f", ("point", "texel", "colour")
_COLOUR, _POINT = Struct("4f"), Struct("4f16s")
VERTEX_BYTES = _POINT.size
_WORTH_A_DRAW_CALL = 60_000
"""The area, in pixels, above which a separate plain fill is quicker than a textured one."""


class Fill(Enum):
    """How triangles get their colour."""

    PLAIN = auto()
    COPIED = auto()
    TINTED = auto()
    FILTERED = auto()


Triangles = tuple[Fill, bytes]


class Placement(NamedTuple):
    """A picture on screen, in pixels from the top left corner. With none, a plain rectangle."""

    picture: SizedPicture | None
    left: float
    top: float
    width: float
    height: float
    colour: tuple[int, int, int]
    alpha: float = 1
    angle: float = 0
    """In degrees clockwise, about its middle."""
    corner: int = 0
    """If set, the picture's corners of this size stay as they are, and its edges stretch."""
    hollow: bool = False
    """Whether the middle of such a stretched picture is left clear."""

    @property
    def copied(self) -> bool:
        """Whether the atlas holds it ready tinted, so that drawing it is a plain copy.

        A constant opacity is a whole percentage. An animated one would fill the atlas.
        """
        picture, steady = self.picture, not self.angle and self.alpha == round(self.alpha, 2)
        return bool(picture and steady and (self.corner or picture[1:3] == self[3:5]))

    @property
    def source(self) -> SizedPicture | None:
        """What the atlas must hold for it."""
        if self.picture and (self.colour != WHITE or self.alpha < 1) and self.copied:
            return self.picture._replace(tint=(*self.colour, round(255 * self.alpha)))
        return self.picture


class Mesh(NamedTuple):
    """A placement that is ready to be drawn."""

    bounds: Region
    triangles: list[Triangles]


def mesh(placement: Placement, u: int, v: int) -> Mesh:
    """Return the triangles of a placement whose picture starts at (u, v) in the atlas."""
    picture, left, top, width, height, (red, green, blue), alpha, angle, corner, hollow = placement
    colour = _COLOUR.pack(alpha * red / 255, alpha * green / 255, alpha * blue / 255, alpha)
    xs: Sequence[float] = (left, left + width) * 2
    ys: Sequence[float] = (top, top, top + height, top + height)
    fill = Fill.COPIED if placement.copied else Fill.TINTED
    if picture is None:
        triangles = [(Fill.PLAIN, _quad(xs, ys, (0, 0, 0, 0), colour))]
    elif corner:
        columns = _thirds(left, width, u, picture.width, corner)
        rows = _thirds(top, height, v, picture.height, corner)
        border = [
            _quad((x0, x1, x0, x1), (y0, y0, y1, y1), (u0, v0, u1, v1), colour)
            for ((x0, u0), (x1, u1)), ((y0, v0), (y1, v1)) in product(columns, rows)
        ]
        middle = Fill.PLAIN if width * height > _WORTH_A_DRAW_CALL else fill, border.pop(4)
        triangles = [middle] * (not hollow) + [(fill, b"".join(border))]
    elif not angle and width == picture.width and height == picture.height:
        triangles = [(fill, _quad(xs, ys, (u, v, u + width, v + height), colour))]
    else:  # It takes in half of its clear border, for smooth edges.
        across, down = width * (1 + 1 / picture.width) / 2, height * (1 + 1 / picture.height) / 2
        cos, sin = math.cos(turn := math.radians(angle)), math.sin(turn)
        offsets = (-across, -down), (across, -down), (-across, down), (across, down)
        xs = tuple(left + width / 2 + x * cos - y * sin for x, y in offsets)
        ys = tuple(top + height / 2 + x * sin + y * cos for x, y in offsets)
        texels = u - 0.5, v - 0.5, u + picture.width + 0.5, v + picture.height + 0.5
        triangles = [(Fill.FILTERED, _quad(xs, ys, texels, colour))]
    bounds = int(min(xs)) - 1, int(min(ys)) - 1, int(max(xs)) + 1, int(max(ys)) + 1
    return Mesh(bounds, triangles)


def _thirds(
    start: float, length: float, texel: int, texels: int, corner: int
) -> list[tuple[tuple[float, int], tuple[float, int]]]:
    """Cut a side in three: where each part starts and ends, on screen and in the atlas."""
    points = start, start + corner, start + length - corner, start + length
    cuts = texel, texel + corner, texel + texels - corner, texel + texels
    return list(pairwise(zip(points, cuts, strict=True)))


def _quad(
    xs: Sequence[float], ys: Sequence[float], texels: Sequence[float], colour: bytes
) -> bytes:
    """Return the two triangles between four corners, which are given row by row."""
    (u0, v0, u1, v1), pack = texels, _POINT.pack
    first, second = pack(xs[0], ys[0], u0, v0, colour), pack(xs[1], ys[1], u1, v0, colour)
    third, last = pack(xs[2], ys[2], u0, v1, colour), pack(xs[3], ys[3], u1, v1, colour)
    return first + second + third + third + second + last
