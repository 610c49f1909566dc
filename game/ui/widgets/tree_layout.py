"""A whole tree as rows: the main line in two columns, and under each move what is said of it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.i18n import _
from game.records import Node, Record
from game.records.commands import HINT, command, mark_of, paragraphs
from game.rules import Move
from game.study.study import Study
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.render.canvas import Canvas
from game.ui.widgets.text_flow import line_spans, text_measurer
from game.words import printable

UNIT = 10
"""Rows are whole numbers of this high, which lets one scroller move them all."""
INDENT = 14
MAIN_FONT, ASIDE_FONT = theme.BODY, theme.SMALL
_MAIN_UNITS, _ASIDE_UNITS = 3, 2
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


class Remark(NamedTuple):
    """What a review says of a move, which is shown in the tree without being part of it."""

    mark: str
    lead: str
    text: str
    better: Sequence[Move]


class Piece(NamedTuple):
    """Some words in a row. A move leads to its node, and then along a line that is not played."""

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
    pieces: list[Piece]
    forks: bool = False
    """Whether it starts a variation of a variation."""

    @property
    def units(self) -> int:
        """Its height."""
        return _ASIDE_UNITS if self.depth else _MAIN_UNITS


def mark_colour(mark: str) -> Colour:
    """Return the colour of an annotation."""
    return _MARK_COLOURS.get(mark.partition(" ")[0], theme.MUTED)


def number_of(record: Record, ply: int) -> str:
    """Spell the number of a ply as it is written before its move."""
    start = record.root.position
    turn, second = divmod(start.side + ply - 1, 2)
    return f"{start.first_move_number + turn}{'…' if second else '.'}"


class TreeLayout:
    """The rows of a study, for one width. A variation is laid out again only if it has changed."""

    def __init__(self, canvas: Canvas, study: Study, width: float) -> None:
        self.rows: list[Row] = []
        self.tops = [0]
        """Where each row starts, in units, and then where the last ends."""
        self._canvas, self._study, self._width = canvas, study, width
        self._record, self._measure = study.record, text_measurer(canvas, ASIDE_FONT)
        self._lines: dict[Node, tuple[tuple[int, int], list[Row]]] = {}
        self._pen: float | None = None
        """Where the next move goes in the last row, if that row takes more."""
        self._numbers = self._column = 0.0

    def update(self, remark: Callable[[Node], Remark | None], ending: str) -> None:
        """Lay the tree out as it stands, with some last words."""
        record, self.rows = self._record, []
        self._numbers = max(34, self._measure(number_of(record, record.end.ply)) + 8)
        self._column = min(_COLUMN, (self._width - self._numbers) / 2)
        self._comment(record.root, 1)
        for node in record.root.main_line():
            if node.parent:
                self._main_move(node, remark(node))
                for variation in node.parent.variations:
                    self._line(variation, 1)
        if ending:
            self._paragraph(ending, theme.TEXT)
        self.tops = [0, *accumulate(row.units for row in self.rows)]

    def row_of(self, node: Node) -> int | None:
        """Return the index of a move's row."""
        for index, row in enumerate(self.rows):
            for piece in row.pieces:
                if piece.node is node and not piece.line:
                    return index
        return None

    def _paragraph(self, text: str, colour: Colour, depth: int = 1) -> None:
        """Add a text."""
        left = _indent(depth)
        for line in _wrapped(self._canvas, text, self._width - left - 8, self._canvas.scale):
            self._new_row(depth).pieces.append(Piece(line, left, self._width - left, colour))

    def _main_move(self, node: Node, remark: Remark | None) -> None:
        """Add a move of the main line, and what is said of it."""
        side, rows = node.position.side.other, self.rows
        if not side or not rows or rows[-1].depth:
            number = Piece(str(self._record.move_number(node)), 0, self._numbers, theme.MUTED)
            gap = [Piece("…", self._numbers + 10, 30, theme.DISABLED)] if side else []
            self._new_row(0).pieces.extend((number, *gap))
        mark = mark_of(node) if node.annotations else remark.mark if remark else ""
        if not mark and node.comments and command(node, HINT) is not None:
            mark = _("hint")
        left = self._numbers + side * self._column
        rows[-1].pieces.append(Piece(node.move, left, self._column - 4, theme.TEXT, node, (), mark))
        self._comment(node, 1)
        if remark:
            self._remark(node, remark)

    def _remark(self, node: Node, remark: Remark) -> None:
        """Add a review's words, the first in colour, and its better line unless the tree has it."""
        first = len(self.rows)
        self._paragraph(f"{remark.lead} {remark.text}", theme.TEXT)
        pieces, width = self.rows[first].pieces, self._measure(f"{remark.lead} ")
        whole = pieces.pop()
        rest = whole.text[len(remark.lead) + 1 :]
        pieces.append(Piece(remark.lead, whole.left, width, mark_colour(remark.mark)))
        pieces.append(whole._replace(text=rest, left=whole.left + width))
        if node.parent and not node.parent.find(remark.better[0]):
            for index, move in enumerate(remark.better):
                piece = Piece(move, 0, 0, theme.MUTED, node.parent, remark.better[: index + 1])
                self._flow(piece, node.ply + index, 1)

    def _line(self, first: Node, depth: int) -> None:
        """Add a variation, with its own comments and variations."""
        state, start = (self._study.changed_at(first), depth), len(self.rows)
        known, rows = self._lines.get(first, (None, []))
        if known == state:
            self.rows += rows
        else:
            self._new_line(first, depth)
            self._lines[first] = state, self.rows[start:]
        self._pen = None

    def _new_line(self, first: Node, depth: int) -> None:
        """Lay one out."""
        self._new_row(depth, forks=depth > 1)
        self._pen = _indent(depth)
        for node in first.main_line():
            piece = Piece(node.move, 0, 0, theme.MUTED, node, (), mark_of(node))
            self._flow(piece, node.ply, depth)
            self._comment(node, depth)
            for variation in node.parent.variations if node.parent and node is not first else ():
                self._line(variation, depth + 1)

    def _flow(self, move: Piece, ply: int, depth: int) -> None:
        """Add a move after the last, or on a new row, with its number where one is due."""
        number = number_of(self._record, ply)
        bare = self._measure(move.text) + (self._measure(move.mark) + 3 if move.mark else 0)
        numbered = bare + self._measure(f"{number} ")
        if self._pen is None or self._pen + numbered > self._width - 4:
            if self._pen is None or self.rows[-1].pieces:
                self._new_row(depth)
            self._pen = _indent(depth)
        pieces = self.rows[-1].pieces
        due = number.endswith(".") or not pieces
        text, width = (f"{number} {move.text}", numbered) if due else (move.text, bare)
        pieces.append(move._replace(text=text, left=self._pen, width=width))
        self._pen += width + _SPACE

    def _comment(self, node: Node, depth: int) -> None:
        """Add a move's comments, in full."""
        for paragraph in filter(None, paragraphs(node)) if node.comments or node.preface else ():
            self._paragraph(printable(paragraph), theme.GOOD, depth)

    def _new_row(self, depth: int, *, forks: bool = False) -> Row:
        """Start a row."""
        self._pen = None
        self.rows.append(Row(depth, [], forks))
        return self.rows[-1]


def _indent(depth: int) -> float:
    """Return where the rows of a depth start."""
    return INDENT + (INDENT + 4) * min(depth - 1, _DEEPEST_INDENT)


@lru_cache(maxsize=4096)
def _wrapped(canvas: Canvas, text: str, width: float, _scale: float) -> list[str]:
    """Break a paragraph into lines. An edit lays the tree out again, and most are as they were."""
    return [text[start:end].rstrip() for start, end in line_spans(canvas, text, width, ASIDE_FONT)]
