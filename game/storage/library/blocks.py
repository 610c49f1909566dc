"""What a search reads: each column of a thousand games as one string.

Python scans a string several times faster than SQLite scans as many rows. A set of a block's
games is an integer with a byte for each, which is 1 or 0.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import Any

BLOCK_SIZE = 1024
"""Positions too are filed by block, so that an import writes to one small part of the index."""
MARKS = ("present", "result", "source", "game", "mine")
"""The columns that take a byte a game."""
TEXTS = ("first", "second", "event", "date")

_END, _HIT = b"\0", b"\2"  # No searchable text holds either.
_ORDINARY = bytes(range(256)).translate(None, _END + _HIT)


class Block:
    """One block. Its texts are read only if they are needed."""

    def __init__(self, db: sqlite3.Connection, number: int, marks: bytes) -> None:
        self.number = number
        self._db, self._marks = db, marks
        self._texts: dict[str, bytes] = {}

    def marks(self, column: str) -> bytes:
        """Return each game's byte in a column."""
        return self._marks[MARKS.index(column) :: len(MARKS)]

    def marked(self, column: str, value: int) -> int:
        """Return the games with a value in a column of bytes."""
        table = bytearray(256)
        table[value] = 1
        return int.from_bytes(self.marks(column).translate(table))

    def containing(self, column: str, part: str) -> int:
        """Return the games whose text in a column holds another."""
        if (wanted := part.encode()) not in (text := self._text(column)):
            return 0
        hits_and_ends = text.replace(wanted, _HIT).translate(None, _ORDINARY)
        return int.from_bytes(hits_and_ends.replace(_HIT + _END, b"\1").translate(None, _HIT))

    def passing(self, column: str, test: Callable[[bytes], bool]) -> int:
        """Return the games whose text in a column passes a test."""
        texts = self._text(column).split(_END)[:-1]
        return int.from_bytes(bytes(map(test, texts)))

    def _text(self, column: str) -> bytes:
        """Return a whole column."""
        if column not in self._texts:
            sql = "SELECT text FROM texts WHERE block = ? AND name = ?"
            (self._texts[column],) = self._db.execute(sql, (self.number, column)).fetchone()
        return self._texts[column]


def blocks(db: sqlite3.Connection) -> Iterator[Block]:
    """Yield the blocks that hold any game."""
    return (Block(db, *row) for row in db.execute("SELECT block, marks FROM blocks").fetchall())


def touch(db: sqlite3.Connection, rows: Iterable[int]) -> None:
    """Note that some rows of `games` have changed."""
    numbers = {(row // BLOCK_SIZE,) for row in rows}
    db.executemany("INSERT OR REPLACE INTO blocks VALUES (?, NULL)", numbers)


def write_touched(db: sqlite3.Connection) -> None:
    """Make the changed blocks again. One that has no game left goes, and its steps too."""
    size = BLOCK_SIZE
    for (number,) in db.execute("SELECT block FROM blocks WHERE marks IS NULL").fetchall():
        games: list[tuple[Any, ...]] = [(*[0] * len(MARKS), *[""] * len(TEXTS))] * size
        for row, *values in db.execute(
            f"SELECT row, 1, {', '.join(MARKS[1:] + TEXTS)} FROM games WHERE row BETWEEN ? AND ?",
            (number * size, (number + 1) * size - 1),
        ):
            games[row % size] = tuple(values)
        marks = b"".join(bytes(game[: len(MARKS)]) for game in games)
        if not any(marks):
            for table in ("blocks", "texts", "steps"):
                db.execute(f"DELETE FROM {table} WHERE block = ?", (number,))
            continue
        db.execute("UPDATE blocks SET marks = ? WHERE block = ?", (marks, number))
        for index, name in enumerate(TEXTS, start=len(MARKS)):
            text = _END.join([game[index].encode() for game in games]) + _END
            db.execute("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", (number, name, text))
