"""Solves a position during a game, when there is time for it."""

import sys
import time
from typing import TYPE_CHECKING

from game.engine.perfect.book import COVERAGE, Book
from game.engine.perfect.verdict import Verdict, verdict_of
from game.engine.search import StopSignal
from game.rules import Position
from game.rules.blocus import BlocusPosition

if TYPE_CHECKING:
    from game.engine.perfect.table import SolvedTable

KEPT_CELLS = 20  # 22 MB.
"""Up to this many open cells, the whole table is kept for the later moves."""
MAX_CELLS = KEPT_CELLS if sys.platform == "emscripten" else 23
"""23 cells take 62 MB while the solver runs, which a browser would never get back."""
SECONDS_PER_SUBSET = 7e-8
LAG = 0.15
"""The solver gives up once the share of its time used exceeds the share solved by this much."""
TIME_SHARE = 0.8
"""The share of a move's time that the solver may use. The rest is for a search if it fails."""
SECONDS_TO_JUDGE = 0.015
"""Time reserved for reading the winning moves from a table, which cannot be interrupted."""


class Oracle:
    """Looks positions up in the books, or solves them. Solving needs the extension."""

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

        book, cells = self._books.get(position.size), position.tiles.bit_count()
        if book and cells > KEPT_CELLS and (verdict := book.verdict(position, in_time)):
            return verdict
        if cells > MAX_CELLS:
            return None
        table = self._solve(position.tiles, now + seconds, stop)
        return verdict_of(position, table.losses, in_time) if table else None

    def _solve(self, tiles: int, deadline: float, stop: StopSignal) -> "SolvedTable | None":
        """Return a table that covers these open cells, or None if time runs out."""
        from game.engine.perfect.table import SolvedTable  # noqa: PLC0415 - needs the extension

        if self._table and self._table.knows(tiles):
            return self._table
        cells, started = tiles.bit_count(), time.monotonic()
        if started + SECONDS_PER_SUBSET * 2**cells > deadline:
            return None
        self._table = None  # Frees the old table before the new one is touched.
        table = SolvedTable(tiles, fewest=0 if cells <= KEPT_CELLS else cells - 2)
        for solved in table.fill():
            if stop or time.monotonic() - started > min(1, solved + LAG) * (deadline - started):
                return None
        self._table = table if cells <= KEPT_CELLS else None
        return table
