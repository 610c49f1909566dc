"""Lays a tree out as rows: the main line in two columns, comments and variations under it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.app.review.captions import number_of
from game.app.review.state import BadMove
from game.i18n import _
from game.records import Node
from game.records.commands import HINT, command, mark_of, paragraphs
from game.rules import Move
from game.study.study import Study
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.render.canvas import Canvas
from game.ui.widgets.text_flow import line_spans, text_measurer
from game.words import printable

UNIT = 10
"""Each row's height is a multiple of this, so that one scroller can move them all."""
INDENT = 14
MAIN_FONT, VARIATION_FONT = theme.BODY, theme.SMALL
_MAIN_UNITS, _VARIATION_UNITS = 3, 2
_DEEPEST_INDENT = 8
_COLUMN = 138
_SPACE = 7
_MARK_COLOURS = {
    "!": theme.GOOD,
    "!!": theme.GOOD,
    "!?": theme.SKY,
    "?!": theme.DOUBT,
    "?": theme.WARNING,
    "??": theme.DANGER,
}


class Span(NamedTuple):
    """A span of text in a row. Clicking a move goes to `node`, and then plays any `line`."""

    text: str
    left: float
    width: float
    colour: Colour
    node: Node | None = None
    line: Sequence[Move] = ()
    mark: str = ""


class Row(NamedTuple):
    """A line of the tree. Depth 0 is the main line."""

    depth: int
    spans: list[Span]
    forks: bool = False
    """Whether it starts a variation of a variation."""

    @property
    def units(self) -> int:
        """Its height, in `UNIT`s."""
        return _VARIATION_UNITS if self.depth else _MAIN_UNITS


def mark_colour(mark: str) -> Colour:
    """Return the colour of an annotation."""
    return _MARK_COLOURS.get(mark.partition(" ")[0], theme.MUTED)


class TreeLayout:
    """The rows of a study, for one width. A variation is laid out again only if it has changed."""

    def __init__(self, canvas: Canvas, study: Study, width: float) -> None:
        self.rows: list[Row] = []
        self.tops = [0]
        """Where each row starts, in units, and then where the last ends."""
        self._canvas, self._study, self._width = canvas, study, width
        self._record, self._measure = study.record, text_measurer(canvas, VARIATION_FONT)
        self._lines: dict[Node, tuple[tuple[int, int], list[Row]]] = {}
        self._next_left: float | None = None
        """Where the next move goes in the last row, if that row takes more."""
        self._numbers = self._column = 0.0

    def update(self, bad_moves: Mapping[int, BadMove], ending: str) -> None:
        """Lay the tree out, with the review's bad moves and, last, how the game ended."""
        record, self.rows = self._record, []
        self._numbers = max(34, self._measure(number_of(record, record.end.ply)) + 8)
        self._column = min(_COLUMN, (self._width - self._numbers) / 2)
        self._comment(record.root, 1)
        for node in record.root.main_line():
            if node.parent:
                bad = bad_moves.get(node.ply)
                self._main_move(node, bad if bad and not bad.annotated else None)
                for variation in node.parent.variations:
                    self._line(variation, 1)
        if ending:
            self._paragraph(ending, theme.TEXT)
        self.tops = [0, *accumulate(row.units for row in self.rows)]

    def row_of(self, node: Node) -> int | None:
        """Return the index of a move's row."""
        for index, row in enumerate(self.rows):
            for span in row.spans:
                if span.node is node and not span.line:
                    return index
        return None

    def _paragraph(self, text: str, colour: Colour, depth: int = 1) -> None:
        """Add a paragraph, wrapped to the width."""
        left = _indent(depth)
        for line in _wrapped(self._canvas, text, self._width - left - 8, self._canvas.scale):
            self._new_row(depth).spans.append(Span(line, left, self._width - left, colour))

    def _main_move(self, node: Node, bad: BadMove | None) -> None:
        """Add a move of the main line, with its comments and its verdict."""
        side, rows = node.position.side.other, self.rows
        if not side or not rows or rows[-1].depth:
            number = Span(str(self._record.move_number(node)), 0, self._numbers, theme.MUTED)
            gap = [Span("…", self._numbers + 10, 30, theme.DISABLED)] if side else []
            self._new_row(0).spans.extend((number, *gap))
        mark = mark_of(node) if node.annotations else bad.grade.value if bad else ""
        if not mark and node.comments and command(node, HINT) is not None:
            mark = _("hint")
        left = self._numbers + side * self._column
        rows[-1].spans.append(Span(node.move, left, self._column - 4, theme.TEXT, node, (), mark))
        self._comment(node, 1)
        if bad:
            self._verdict(node, bad)

    def _verdict(self, node: Node, bad: BadMove) -> None:
        """Add a bad move's grade and explanation, and the better line unless the tree has it."""
        first = len(self.rows)
        self._paragraph(f"{bad.label} {bad.explanation}", theme.TEXT)
        spans, width = self.rows[first].spans, self._measure(f"{bad.label} ")
        whole = spans.pop()
        rest = whole.text[len(bad.label) + 1 :]
        spans.append(Span(bad.label, whole.left, width, mark_colour(bad.grade.value)))
        spans.append(whole._replace(text=rest, left=whole.left + width))
        if node.parent and not node.parent.find(bad.better[0]):
            for index, move in enumerate(bad.better):
                span = Span(move, 0, 0, theme.MUTED, node.parent, bad.better[: index + 1])
                self._flow(span, node.ply + index, 1)

    def _line(self, first: Node, depth: int) -> None:
        """Add a variation, with its own comments and variations."""
        state, start = (self._study.changed_at(first), depth), len(self.rows)
        known, rows = self._lines.get(first, (None, []))
        if known == state:
            self.rows += rows
        else:
            self._new_line(first, depth)
            self._lines[first] = state, self.rows[start:]
        self._next_left = None

    def _new_line(self, first: Node, depth: int) -> None:
        """Lay out a variation that is not in the cache."""
        self._new_row(depth, forks=depth > 1)
        self._next_left = _indent(depth)
        for node in first.main_line():
            span = Span(node.move, 0, 0, theme.MUTED, node, (), mark_of(node))
            self._flow(span, node.ply, depth)
            self._comment(node, depth)
            for variation in node.parent.variations if node.parent and node is not first else ():
                self._line(variation, depth + 1)

    def _flow(self, move: Span, ply: int, depth: int) -> None:
        """Add a move after the last, or on a new row, with its number where one is due."""
        number = number_of(self._record, ply)
        bare = self._measure(move.text) + (self._measure(move.mark) + 3 if move.mark else 0)
        numbered = bare + self._measure(f"{number} ")
        if self._next_left is None or self._next_left + numbered > self._width - 4:
            if self._next_left is None or self.rows[-1].spans:
                self._new_row(depth)
            self._next_left = _indent(depth)
        spans = self.rows[-1].spans
        due = number.endswith(".") or not spans
        text, width = (f"{number} {move.text}", numbered) if due else (move.text, bare)
        spans.append(move._replace(text=text, left=self._next_left, width=width))
        self._next_left += width + _SPACE

    def _comment(self, node: Node, depth: int) -> None:
        """Add a move's comments, in full."""
        for paragraph in filter(None, paragraphs(node)) if node.comments or node.preface else ():
            self._paragraph(printable(paragraph), theme.GOOD, depth)

    def _new_row(self, depth: int, *, forks: bool = False) -> Row:
        """Start a row."""
        self._next_left = None
        self.rows.append(Row(depth, [], forks))
        return self.rows[-1]


def _indent(depth: int) -> float:
    """Return where the rows of a depth start."""
    return INDENT + (INDENT + 4) * min(depth - 1, _DEEPEST_INDENT)


@lru_cache(maxsize=4096)
def _wrapped(canvas: Canvas, text: str, width: float, _scale: float) -> list[str]:
    """Break a paragraph into lines. It is cached, since each edit lays the tree out again."""
    return [
        text[start:end].rstrip() for start, end in line_spans(canvas, text, width, VARIATION_FONT)
    ]
