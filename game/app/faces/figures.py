"""The few shapes that faces are made of, on a grid 100 units square with y growing downwards."""

import math
from collections.abc import Iterator
from typing import NamedTuple

Colour = tuple[int, int, int]
Point = tuple[float, float]
Paint = Colour | float
"""A colour, or a shade of the face's own: from -1, which is black, to 1, which is white."""

WHITE = (255, 255, 255)
_CURVE_STEPS = 12


class Figure(NamedTuple):
    """A filled polygon, or a line with round ends if it has a weight."""

    points: tuple[Point, ...]
    paint: Paint
    weight: float = 0


def path(text: str, paint: Paint, weight: float = 0) -> Figure:
    """Read points such as `0,0 ~5,9 10,0`, where a tilde marks the control point of a curve."""
    points: list[Point] = []
    control = None
    for word in text.split():
        x, y = map(float, word.lstrip("~").split(","))
        if word.startswith("~"):
            control = x, y
        else:
            points += [*_curve(points[-1], control, (x, y))] if control else [(x, y)]
            control = None
    return Figure(tuple(points), paint, weight)


def oval(x: float, y: float, across: float, down: float, paint: Paint, weight: float = 0) -> Figure:
    """Return an ellipse, by its centre and its radii."""
    angles = (math.tau * step / 36 for step in range(37))
    points = ((x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles)
    return Figure(tuple(points), paint, weight)


def rays(count: int, inner: float, outer: float, paint: Paint) -> Figure:
    """Return a star behind the ball, with one point straight up."""
    corners = ((math.pi * i / count, inner if i % 2 else outer) for i in range(2 * count))
    return Figure(tuple((50 + r * math.sin(a), 55 - r * math.cos(a)) for a, r in corners), paint)


def pair(*figures: Figure) -> tuple[Figure, ...]:
    """Return some figures, and their mirror images."""
    return *figures, *(f._replace(points=tuple((100 - x, y) for x, y in f.points)) for f in figures)


def shade(colour: Colour, amount: float) -> Colour:
    """Lighten a colour, or with a negative amount darken it."""
    red, green, blue = (round(c + (255 * (amount > 0) - c) * abs(amount)) for c in colour)
    return red, green, blue


def _curve(start: Point, control: Point, end: Point) -> Iterator[Point]:
    """Yield the points of a quadratic curve, but for its first."""
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        x, y = (
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
            for a, b, c in zip(start, control, end, strict=True)
        )
        yield x, y
