"""Reads a board that is drawn in text, as Aba-Pro's `.AG` files and the terminal draw it."""

import re

from game.rules import GAMES, Position, parse_position
from game.rules.abalone import ABALONE

_ABALONE_ROWS = [5, 6, 7, 8, 9, 8, 7, 6, 5]
_EMPTY = dict.fromkeys(".·0+-_", ".")
_MARBLES = _EMPTY | dict.fromkeys("1bBnNxXS@●", "S") | dict.fromkeys("2wWoOs○", "s")
_TILES = _EMPTY | {"x": "x", "X": "x", "o": "o", "O": "o", "*": "*", "#": "*"}
_FRAME = re.compile(r"[-+=]{5,}|[\s|/\\>,;()\[\]]")
_BLANK_CELL = re.compile(r"\( \)|\[ \]")
_COORDINATES = ("123456789", "abcdefghi")
_SIDE_AND_LOSSES = re.compile(r"\s([12])\s+1-([0-6])\s+2-([0-6])\Z")


def read_diagram(text: str, tagged: Position | None) -> Position | None:
    """Return the position that is drawn, or None if the drawing does not say all of it.

    Aba-Pro writes the side to move and each side's losses under the board. Any other drawing is
    understood if it shows the position that a tag gives, or a built-in start.
    Raises `PositionError`.
    """
    trailer = _SIDE_AND_LOSSES.search(text)
    drawing = _BLANK_CELL.sub(".", text[: trailer and trailer.start()])
    lines = (_FRAME.sub("", line) for line in drawing.splitlines())
    rows = [row for row in lines if row and not any(row.lower() in c for c in _COORDINATES)]
    marbles = _abalone_rows(rows)
    if marbles and trailer:
        side = ABALONE.side_letters[int(trailer[1]) - 1]
        return parse_position(f"{marbles} {trailer[3]} {trailer[2]} {side}")
    drawn = marbles or _blocus_rows(rows)
    known = [tagged, *(start for game in GAMES.values() for start in game.starts.values())]
    return next((start for start in known if start and start.fen().split()[0] == drawn), None)


def _abalone_rows(rows: list[str]) -> str | None:
    """Return the rows of an Abalone position's string, without any row letters and diagonals."""
    if rows and rows[0][0] in "iI":
        rows = [row[1 : 1 + length] for row, length in zip(rows, _ABALONE_ROWS, strict=False)]
    return _joined(rows, _MARBLES) if list(map(len, rows)) == _ABALONE_ROWS else None


def _blocus_rows(rows: list[str]) -> str:
    """Return the rows of a Blocus position's string, without any row numbers."""
    return _joined([row.strip(_COORDINATES[0]) for row in rows], _TILES)


def _joined(rows: list[str], symbols: dict[str, str]) -> str:
    """Spell rows as a position's string does. An unknown symbol becomes `?`."""
    cells = "/".join("".join(symbols.get(cell, "?") for cell in row) for row in rows)
    return re.sub(r"\.+", lambda run: str(len(run[0])), cells)
