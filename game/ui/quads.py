"""Turns a picture's place into triangles, of the cheapest kind that shows it.

A software renderer fills a plain colour four times as fast as a filtered texture, and copies
texels nearly twice as fast.
"""

import math
from array import array
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple

from game.ui.atlas import Drawing

Region = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

LAYOUT = "2f 2f 4f", ("point", "texel", "colour")
VERTEX_BYTES = 32
_WORTH_A_DRAW_CALL = 20_000
"""The pixels from which a plain colour saves more than the change to it costs."""


class Fill(Enum):
    """How triangles get their colour."""

    PLAIN = auto()
    COPIED = auto()
    FILTERED = auto()


Triangles = tuple[Fill, bytes]


class Placement(NamedTuple):
    """A picture on screen, in pixels from the top left corner. With none, a plain rectangle."""

    drawing: Drawing | None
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
    """Whether what lies between those edges is clear, or else plain."""


def bounds(placement: Placement) -> Region:
    """Return the pixels that a placement may touch."""
    xs, ys = zip(*_corners(placement), strict=True)
    return int(min(xs)) - 1, int(min(ys)) - 1, int(max(xs)) + 2, int(max(ys)) + 2


def triangles(placement: Placement, u: int, v: int) -> list[Triangles]:
    """Return what draws a placement whose picture starts at a texel of the atlas."""
    drawing, left, top, width, height, tint, alpha, angle, corner, hollow = placement
    colour = (*(alpha * channel / 255 for channel in tint), alpha)
    if drawing is None:
        return [(Fill.PLAIN, _quad(_corners(placement), (0, 0, 0, 0), colour))]
    if corner:
        columns = _thirds(left, width, u, drawing.width, corner)
        rows = _thirds(top, height, v, drawing.height, corner)
        rim = [
            _quad([(x0, y0), (x1, y0), (x0, y1), (x1, y1)], (u0, v0, u1, v1), colour)
            for ((x0, u0), (x1, u1)), ((y0, v0), (y1, v1)) in product(columns, rows)
        ]
        fill = Fill.PLAIN if width * height > _WORTH_A_DRAW_CALL else Fill.COPIED
        middle = [(fill, rim.pop(4))]
        return [*(() if hollow else middle), (Fill.COPIED, b"".join(rim))]
    right, bottom = u + drawing.width, v + drawing.height
    if not angle and (width, height) == (drawing.width, drawing.height):
        return [(Fill.COPIED, _quad(_corners(placement), (u, v, right, bottom), colour))]
    texels = u - 0.5, v - 0.5, right + 0.5, bottom + 0.5
    return [(Fill.FILTERED, _quad(_corners(placement), texels, colour))]


def _thirds(
    start: float, length: float, texel: int, texels: int, corner: int
) -> list[tuple[tuple[float, int], tuple[float, int]]]:
    """Cut a side in three: where each part starts and ends, on screen and in the atlas."""
    points = start, start + corner, start + length - corner, start + length
    cuts = texel, texel + corner, texel + texels - corner, texel + texels
    return list(pairwise(zip(points, cuts, strict=True)))


def _corners(placement: Placement) -> list[tuple[float, float]]:
    """Return the corners row by row. A filtered picture's take in half of its clear border."""
    drawing, left, top, width, height = placement[:5]
    x, y, across, down = left + width / 2, top + height / 2, width / 2, height / 2
    if drawing and not placement.corner and (placement.angle or (width, height) != drawing[1:3]):
        across, down = across * (1 + 1 / drawing.width), down * (1 + 1 / drawing.height)
    cos, sin = math.cos(turn := math.radians(placement.angle)), math.sin(turn)
    offsets = (-across, -down), (across, -down), (-across, down), (across, down)
    return [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in offsets]


def _quad(
    points: list[tuple[float, float]],
    texels: tuple[float, float, float, float],
    colour: tuple[float, ...],
) -> bytes:
    """Return two triangles."""
    u0, v0, u1, v1 = texels
    second, third = (*points[1], u1, v0, *colour), (*points[2], u0, v1, *colour)
    first, last = (*points[0], u0, v0, *colour), (*points[3], u1, v1, *colour)
    return array("f", first + second + third + third + second + last).tobytes()
