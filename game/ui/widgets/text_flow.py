"""Breaks an editable text into lines, given as spans of its characters."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache

from game.ui.art.theme import Font
from game.ui.render.canvas import Canvas

Span = tuple[int, int]
_PIECE = re.compile(r"\n|[^ \n]+ ?| ")
_WIDEST = 300  # Characters; no box is wide enough for more.


def fitting(canvas: Canvas, text: str, width: float, font: Font) -> int:
    """Return how many characters of a text fit in a width."""
    counts = range(1, min(len(text), _WIDEST) + 1)
    return bisect_right(counts, width, key=lambda count: canvas.text_width(text[:count], font))


class _Advances(dict[str, float]):
    """Each character's width, measured on first use."""

    def __init__(self, canvas: Canvas, font: Font) -> None:
        self._canvas, self._font = canvas, font

    def __missing__(self, character: str) -> float:
        self[character] = self._canvas.text_width(character * 4, self._font) / 4
        return self[character]


@lru_cache(maxsize=8)
def _advances(canvas: Canvas, font: Font, _scale: float) -> _Advances:
    return _Advances(canvas, font)


def text_measurer(canvas: Canvas, font: Font) -> Callable[[str], float]:
    """Return a quick function for the width of a text. It ignores kerning."""
    advance = _advances(canvas, font, canvas.scale).__getitem__
    return lambda text: sum(map(advance, text))


def line_spans(canvas: Canvas, text: str, width: float, font: Font) -> Iterator[Span]:
    """Yield where each line starts and ends. A word that is wider than a line is broken."""
    start, used, measure = 0, 0.0, text_measurer(canvas, font)
    for word in _PIECE.finditer(text):
        if word[0] == "\n":
            yield start, word.start()
            start, used = word.end(), 0
            continue
        parts = word[0] if measure(word[0]) > width else [word[0]]
        for at, part in enumerate(parts, word.start()):
            wide = measure(part)
            if used and used + wide > width:
                yield start, at
                start, used = at, 0
            used += wide
    yield start, len(text)
