"""Solves a position during a game, when there is time for it."""

import time
from typing import TYPE_CHECKING

from game.engine.perfect.book import DEPTHS, Book
from game.engine.perfect.verdict import Verdict, verdict_of
from game.engine.search import StopSignal
from game.rules import Position
from game.rules.blocus import BlocusPosition

if TYPE_CHECKING:
    from game.engine.perfect.table import SolvedTable

MAX_CELLS = 20  # 22 MB.
SECONDS_PER_SUBSET = 1.5e-7
TIME_SHARE = 0.8
"""Of a move's time, what the solver may take. A search must still be possible if it fails."""
SECONDS_TO_JUDGE = 0.015
"""Reading the winning moves out of a table is Python, and is not cut short."""


class Oracle:
    """The books and the solver, whose table is kept from move to move. Needs the extension."""

    def __init__(self) -> None:
        self._books = {size: Book(size) for size in DEPTHS}
        self._table: SolvedTable | None = None

    def consult(self, position: Position, deadline: float, stop: StopSignal) -> Verdict | None:
        """Return the verdict on a position that is not over, if one can be had in time."""
        now = time.monotonic()
        seconds = (deadline - now) * TIME_SHARE - SECONDS_TO_JUDGE
        if not isinstance(position, BlocusPosition) or seconds <= 0 or stop:
            return None

        def in_time() -> bool:
            return not (stop or time.monotonic() > now + seconds)

        if position.tiles.bit_count() > MAX_CELLS:
            book = self._books.get(position.size)
            return book.verdict(position, in_time) if book else None
        table = self._solve(position.tiles, now + seconds, stop)
        return verdict_of(position, table.losses, in_time) if table else None

    def _solve(self, tiles: int, deadline: float, stop: StopSignal) -> "SolvedTable | None":
        """Return a table that knows these open cells, unless time runs out first."""
        from game.engine.perfect.table import SolvedTable  # noqa: PLC0415 - needs the extension

        if self._table and self._table.knows(tiles):
            return self._table
        if time.monotonic() + SECONDS_PER_SUBSET * 2 ** tiles.bit_count() > deadline:
            return None
        self._table = None  # Frees the old table before the new one is touched.
        self._table = SolvedTable(tiles)
        for _ in self._table.fill():
            if stop or time.monotonic() > deadline:
                return None
        return self._table
