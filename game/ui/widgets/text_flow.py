"""Where a text of any length breaks into lines, with every character's place kept."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from game.ui.canvas import Canvas
from game.ui.theme import Font

Span = tuple[int, int]
_PIECE = re.compile(r"\n|[^ \n]{1,200} ?| ")
_WIDEST = 300  # Characters; no box is wide enough for more.


def fitting(canvas: Canvas, text: str, width: float, font: Font) -> int:
    """Return how many characters of a text fit in a width."""
    counts = range(1, min(len(text), _WIDEST) + 1)
    return bisect_right(counts, width, key=lambda count: canvas.text_width(text[:count], font))


def line_spans(canvas: Canvas, text: str, width: float, font: Font) -> Iterator[Span]:
    """Yield where each line starts and ends. Words are measured alone, since those recur."""
    start, used = 0, 0.0
    for piece in _PIECE.finditer(text):
        at, word = piece.start(), piece[0]
        if word == "\n":
            yield start, at
            start, used = at + 1, 0
            continue
        if used and used + canvas.text_width(word, font) > width:
            yield start, at
            start, used = at, 0
        while len(word) > 1 and canvas.text_width(word, font) > width:
            cut = max(1, fitting(canvas, word, width, font))
            yield start, start + cut
            start, word = start + cut, word[cut:]
        used += canvas.text_width(word, font)
    yield start, len(text)
