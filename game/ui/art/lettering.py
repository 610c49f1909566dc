"""Lines of text: measuring, drawing, shortening and wrapping."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from game.ui.art.shapes import filled
from game.ui.art.typefaces import font, pieces

_LONGEST = 400  # Characters; no box is wide enough for more.
_OVERSAMPLING = 3  # Letters are placed to a third of a pixel, which keeps their spacing even.


@lru_cache(maxsize=4096)
def length(text: str, size: int, bold: bool) -> int:
    """Return the width of a text in pixels."""
    return round(size * sum(advance for _face, _piece, advance in pieces(text, bold)))


def line(width: int, height: int, text: str, size: int, bold: bool) -> Image.Image:
    """Draw a line of text, its capitals centred on the picture's height."""
    mask = Image.new("L", (_OVERSAMPLING * width, height))
    pen, left, baseline = ImageDraw.Draw(mask), 1.0, round(height / 2 + 0.36 * size)
    for face, piece, advance in pieces(text, bold):
        if piece != " ":
            glyphs, across, down = _glyphs(face, piece, size)
            pen.bitmap((round(_OVERSAMPLING * left) + across, baseline + down), glyphs, 255)
        left += size * advance
    return filled(mask.reduce((_OVERSAMPLING, 1)))


@lru_cache(maxsize=4096)
def _glyphs(face: str, piece: str, size: int) -> tuple[Image.Image, int, int]:
    """Draw a piece of text, oversampled across, and return it with its offset from the origin."""
    large = font(face, _OVERSAMPLING * size, basic=len(piece) == 1)
    left, top, right, bottom = map(int, large.getbbox(piece, anchor="ls"))
    top, bottom = top // _OVERSAMPLING, bottom // _OVERSAMPLING + 1
    mask = Image.new("L", (right - left + 1, _OVERSAMPLING * (bottom - top)))
    ImageDraw.Draw(mask).text((-left, -_OVERSAMPLING * top), piece, 255, large, "ls")
    return mask.reduce((1, _OVERSAMPLING)), left, top


@lru_cache(maxsize=1024)
def shortened(text: str, size: int, bold: bool, max_width: int) -> str:
    """Return a text, cut with an ellipsis if it is too wide."""
    if len(text) <= _LONGEST and length(text, size, bold) <= max_width:
        return text
    fits = _longest(len(text), lambda n: length(f"{text[:n]}…", size, bold) <= max_width)
    return f"{text[:fits].rstrip()}…"


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, bold: bool, max_width: int, most: int) -> tuple[str, ...]:
    """Break a text into at most `most` lines. The last holds all the remaining words."""
    lines: list[str] = []
    words = re.findall(r"[^ \t\n]+", text)  # Lines never break at a no-break space.
    while words and len(lines) < most - 1:
        fits = _longest(len(words), lambda n: length(" ".join(words[:n]), size, bold) <= max_width)
        if not fits:  # A word wider than the line, such as a path, is broken.
            cut = max(
                1, _longest(len(words[0]), lambda n: length(words[0][:n], size, bold) <= max_width)
            )
            words[:1], fits = filter(None, (words[0][:cut], words[0][cut:])), 1
        lines.append(" ".join(words[:fits]))
        del words[:fits]
    return (*lines, " ".join(words)) if words else tuple(lines)


def _longest(limit: int, fits: Callable[[int], bool]) -> int:
    """Return the greatest count that fits."""
    return bisect_left(range(1, min(limit, _LONGEST) + 1), True, key=lambda n: not fits(n))
