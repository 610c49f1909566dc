"""The rows of a position string: symbols for what stands on cells, digits for empty runs."""

import re
from collections.abc import Mapping, Sequence

from game.i18n import _
from game.rules.cell import Cell, cells_of
from game.rules.errors import PositionError

Rows = Sequence[Sequence[Cell]]
EMPTY = "."


def read_rows(text: str, rows: Rows, symbols: str) -> list[int]:
    """Return one bitboard for each symbol."""
    written = text.split("/")
    if len(written) != len(rows):
        raise PositionError(
            _("expected {due} rows, found {found}").format(due=len(rows), found=len(written))
        )
    bitboards = dict.fromkeys(symbols, 0)
    for number, (row, cells) in enumerate(zip(written, rows, strict=True), start=1):
        if stray := re.search(f"[^1-9{symbols}]", row):
            raise PositionError(
                _("unexpected {symbol} in row {number}").format(
                    symbol=repr(stray[0]), number=number
                )
            )
        expanded = re.sub(r"\d", lambda run: EMPTY * int(run[0]), row)
        if len(expanded) != len(cells):
            raise PositionError(
                _("row {number} has {found} cells instead of {due}").format(
                    number=number, found=len(expanded), due=len(cells)
                )
            )
        for symbol, cell in zip(expanded, cells, strict=True):
            if symbol != EMPTY:
                bitboards[symbol] |= cell.bit
    return list(bitboards.values())


def spell_rows(rows: Rows, bitboards: Mapping[str, int]) -> str:
    """Return one symbol for each cell, and a slash between rows."""
    symbols = {cell: symbol for symbol, cells in bitboards.items() for cell in cells_of(cells)}
    return "/".join(["".join([symbols.get(cell, EMPTY) for cell in row]) for row in rows])


def write_rows(rows: Rows, bitboards: Mapping[str, int]) -> str:
    """Return the text that `read_rows` reads."""
    text = spell_rows(rows, bitboards)
    return re.sub(r"\.+", lambda run: str(len(run[0])), text)
