"""Solves a position during a game, when there is time for it."""

import time
from typing import TYPE_CHECKING

from game.engine.perfect.book import COVERAGE, Book
from game.engine.perfect.verdict import Verdict, verdict_of
from game.engine.search import StopSignal
from game.rules import Position
from game.rules.blocus import BlocusPosition

if TYPE_CHECKING:
    from game.engine.perfect.table import SolvedTable

MAX_CELLS = 20  # 22 MB.
SECONDS_PER_SUBSET = 1.5e-7
TIME_SHARE = 0.8
"""The share of a move's time that the solver may use. The rest is for a search if it fails."""
SECONDS_TO_JUDGE = 0.015
"""Time reserved for reading the winning moves from a table, which cannot be interrupted."""


class Oracle:
    """Looks positions up in the books, or solves them. Solving needs the extension.

    The solved table is kept from one move to the next.
    """

    def __init__(self) -> None:
        self._books = {size: Book(size) for size in COVERAGE}
        self._table: SolvedTable | None = None

    def consult(self, position: Position, deadline: float, stop: StopSignal) -> Verdict | None:
        """Return the verdict on an unfinished position, or None if there is none in time."""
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
        """Return a table that covers these open cells, or None if time runs out."""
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
