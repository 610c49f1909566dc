"""The rows of a position string: symbols for what stands on cells, digits for empty runs."""

import re
from collections.abc import Mapping, Sequence

from game.i18n import _
from game.rules.cell import Cell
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


def spell_row(cells: Sequence[Cell], bitboards: Mapping[str, int]) -> str:
    """Return one symbol for each cell of a row."""
    return "".join(
        next((symbol for symbol, bitboard in bitboards.items() if bitboard & bit), EMPTY)
        for bit in (cell.bit for cell in cells)
    )


def write_rows(rows: Rows, bitboards: Mapping[str, int]) -> str:
    """Return the text that `read_rows` reads."""
    text = "/".join(spell_row(cells, bitboards) for cells in rows)
    return re.sub(r"\.+", lambda run: str(len(run[0])), text)
