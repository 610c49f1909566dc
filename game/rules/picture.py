"""Boards as SVG, in light colours that print well.

Lengths are in hundredths of the distance between two cells, from the middle of the board.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.i18n import _
from game.rules.cell import Cell, cell_named, cells_of
from game.rules.rows import Rows

_INK, _PAPER, _TRAY, _HOLE = "#1c2230", "#ffffff", "#d5dbeb", "#39415a"
_PAWNS, _MARBLES = ("#ffb43c", "#2a8fd4"), ("#2b3141", "#ffffff")
_PENS = {"G": "#12935c", "R": "#dc3232", "Y": "#e0a800", "B": "#1f6fe0"}
_PIXELS = 0.5
"""How many pixels a unit of length takes, unless the picture is scaled."""


class Picture(NamedTuple):
    """A board. Points are complex numbers, whose imaginary part grows downwards."""

    half_size: complex
    shapes: list[str]
    """SVG elements that still look right upside down."""
    labels: list[tuple[complex, str]]
    centres: dict[Cell, complex]


def square_board(size: int, tiles: int, pawns: Sequence[int]) -> Picture:
    """Draw Blocus: tiles, dark holes for condemned cells, and the pawns."""

    def centre(cell: Cell) -> complex:
        return complex(100 * cell.letter - 50 * (size - 1), 50 * (size - 1) - 100 * cell.digit)

    centres = {cell: centre(cell) for cell in map(Cell._make, product(range(size), repeat=2))}
    shapes = [
        f'<rect x="{at.real - 47:g}" y="{at.imag - 47:g}" width="94" height="94" rx="12"'
        f' fill="{_TRAY if cell.bit & tiles else _HOLE}"/>'
        for cell, at in centres.items()
    ]
    for pawn, colour, spot in zip(pawns, _PAWNS, (_INK, _PAPER), strict=True):
        for cell in cells_of(pawn):  # The spots tell the pawns apart in black and white.
            shapes += _circle(centres[cell], 35, colour, _INK), _circle(centres[cell], 10, spot)
    labels = [(centre(Cell(n, 0)) + 76j, str(Cell(n, 0))[0]) for n in range(size)]
    labels += [(centre(Cell(0, n)) - 74, str(n + 1)) for n in range(size)]
    return Picture((50 * size + 52) * (1 + 1j), shapes, labels, centres)


def hexagonal_board(rows: Rows, marbles: Sequence[int], won: Sequence[int], goal: int) -> Picture:
    """Draw Abalone: the tray and its marbles, and beside each side the marbles that it has won."""

    def centre(cell: Cell) -> complex:
        return complex(100 * cell.digit - 50 * cell.letter - 200, 86.6 * (4 - cell.letter))

    centres = {cell: centre(cell) for row in rows for cell in row}
    corners = (
        505 * complex(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(6)
    )
    shapes = [f'<polygon points="{_points(corners)}" fill="{_TRAY}"/>']
    for cell, at in centres.items():
        colours = [c for c, cells in zip(_MARBLES, marbles, strict=True) if cells & cell.bit]
        shapes.append(_circle(at, 44, colours[0], _INK) if colours else _circle(at, 24, "#b3bcd6"))
    for count, colour, height in zip(won, reversed(_MARBLES), (478j, -478j), strict=True):
        for slot in range(goal):
            look = (colour, _INK) if slot < count else (_TRAY,)
            shapes.append(
                _circle(60 * slot - 30 * (goal - 1) + height, 24 if slot < count else 10, *look)
            )
    labels = [(centre(row[0]) - 70, str(row[0])[0]) for row in rows]
    ends = [*rows[-1], *(row[-1] for row in reversed(rows[len(rows) // 2 : -1]))]
    labels += [(centre(cell) + 36 + 62j, str(cell)[1]) for cell in ends]
    return Picture(520 + 520j, shapes, labels, centres)


def svg(
    picture: Picture,
    title: str,
    arrows: Iterable[str],
    cells: Iterable[Cell | str],
    *,
    turned: bool,
) -> str:
    """Return a picture's document. `Position.svg` describes the marks."""
    shapes = list(picture.shapes)
    for colour, (at,) in _marks(cells, 1, picture):
        shapes.append(_circle(at, 45, "none", colour, 10))
    for colour, (tail, tip) in _marks(arrows, 2, picture):
        way, length = (tip - tail) / abs(tip - tail), abs(tip - tail)
        half = (8j, length - 34 + 8j, length - 34 + 24j, length + 6)
        outline = (tail + way * p for p in (*half, *(p.conjugate() for p in half[2::-1])))
        shapes.append(
            f'<polygon points="{_points(outline)}" fill="{colour}" stroke="{_PAPER}"'
            ' stroke-width="3" stroke-linejoin="round"/>'
        )
    sign, x, y = -1 if turned else 1, picture.half_size.real, picture.half_size.imag
    labels = (
        f'<text x="{sign * at.real:.0f}" y="{sign * at.imag + 10:.0f}">{text}</text>'
        for at, text in picture.labels
    )
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-x:g} {-y:g} {2 * x:g} {2 * y:g}"'
            f' width="{2 * x * _PIXELS:g}" height="{2 * y * _PIXELS:g}" role="img">',
            f"<title>{title}</title>",
            f'<rect x="{-x:g}" y="{-y:g}" width="{2 * x:g}" height="{2 * y:g}" fill="{_PAPER}"/>',
            *(f'<g transform="scale({sign})">', *shapes, "</g>"),
            '<g font-family="Inter, sans-serif" font-size="30" text-anchor="middle">',
            *(*labels, "</g>", "</svg>\n"),
        )
    )


def _marks(
    marks: Iterable[Cell | str], count: int, picture: Picture
) -> Iterator[tuple[str, list[complex]]]:
    """Yield each mark's colour, and the centres of its `count` cells."""
    for mark in map(str, [marks] if isinstance(marks, str) else marks):
        found = re.fullmatch(r"([GRYB]?)" + r"[\s-]?".join([r"([A-Za-z][0-9]+)"] * count), mark)
        if not found or len({name.lower() for name in found.groups()[1:]}) < count:
            example = "a1b2" if count > 1 else "a1"
            text = _("expected a mark such as {example}, not {mark}")
            raise ValueError(text.format(example=example, mark=repr(mark)))
        pen, *names = found.groups()
        yield _PENS[pen or "G"], [picture.centres[cell_named(n, [picture.centres])] for n in names]


def _circle(at: complex, radius: int, fill: str, stroke: str = "", width: int = 4) -> str:
    """Return a circle's element."""
    edge = f' stroke="{stroke}" stroke-width="{width}"' if stroke else ""
    return f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="{radius}" fill="{fill}"{edge}/>'


def _points(points: Iterable[complex]) -> str:
    """Spell a polygon's points."""
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)
