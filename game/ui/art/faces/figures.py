"""The few shapes that faces are made of, on a grid 100 units square with y growing downwards."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from game.ui.art.theme import BLACK, WHITE, Colour, mix

Point = tuple[float, float]
Paint = Colour | float
"""A colour, or a shade of the face's own: from -1, which is black, to 1, which is white."""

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


def drawn(size: int, figures: Iterable[Figure], own: Colour) -> Image.Image:
    """Draw figures on a clear image, larger and then reduced so that their edges are smooth."""
    factor = 3 if size < 200 else 2
    large, unit = Image.new("RGBA", (size * factor,) * 2), size * factor / 100
    pen = ImageDraw.Draw(large)
    for points, paint, weight in figures:
        colour = paint if isinstance(paint, tuple) else shade(own, paint)
        scaled = [(x * unit, y * unit) for x, y in points]
        if weight:
            pen.line(scaled, colour, max(1, round(weight * unit)))
            for point in scaled:
                pen.circle(point, max(0.5, weight * unit / 2 - 0.5), colour)
        else:
            pen.polygon(scaled, colour)
    if not (used := large.getbbox()):
        return Image.new("RGBA", (size, size))
    # Reducing is the slow part, so only what was drawn on is reduced.
    left, top = (edge // factor for edge in used[:2])
    right, bottom = (-(-edge // factor) for edge in used[2:])
    part = large.crop((left * factor, top * factor, right * factor, bottom * factor))
    image = Image.new("RGBA", (size, size))
    image.paste(part.reduce(factor), (left, top))
    return image


def shade(colour: Colour, amount: float) -> Colour:
    """Lighten a colour, or with a negative amount darken it."""
    return mix(colour, WHITE if amount > 0 else BLACK, abs(amount))


def _curve(start: Point, control: Point, end: Point) -> Iterator[Point]:
    """Yield the points of a quadratic curve, but for its first."""
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        x, y = (
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
            for a, b, c in zip(start, control, end, strict=True)
        )
        yield x, y
