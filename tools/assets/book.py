"""Solves the whole 5×5 board and writes the book: `make book`."""

from collections import deque

from game.engine.perfect import book
from game.engine.perfect.table import SolvedTable


def main() -> None:
    """Write the book to the assets."""
    table = SolvedTable(book.BOARD, book.FEWEST_CELLS)
    deque(table.fill(), 0)
    book.PATH.parent.mkdir(exist_ok=True)
    book.PATH.write_bytes(book.encode(table.losses))


if __name__ == "__main__":
    main()
